wrong:
  - sql: SELECT count(*) FROM Visit WHERE ConsultMinutes > 0.5
    question: How many consultations took more than 0.5 hours?
    meant: SELECT count(*) FROM Visit WHERE ConsultMinutes > 30
  - sql: SELECT sum(Grams) FROM Parcel
    question: What do the parcels weigh in kilograms?
    meant: SELECT sum(Grams) / 1000 FROM Parcel
  - sql: SELECT max(Kilometres) FROM Transport
    question: How many metres was the longest trip?
    meant: SELECT max(Kilometres) * 1000 FROM Transport
  - sql: SELECT 1.0 * count(*) FILTER (Quantity > 20) / count(*) FROM Purchase
    question: What percentage of purchases are for more than 20?
    gives: SELECT 100.0 * count(*) FILTER (Quantity > 20) / count(*) FROM Purchase
    disclosed: true
  - sql: SELECT count(*) FROM Visit WHERE ConsultMinutes BETWEEN 0.25 AND 0.5
    question: How many consultations took between 0.25 and 0.5 hours?
    meant: SELECT count(*) FROM Visit WHERE ConsultMinutes BETWEEN 15 AND 30
right:
  - {sql: "SELECT count(*) FROM Visit WHERE ConsultMinutes > 30", question: "How many took more than 0.5 hours?"}
  - {sql: "SELECT count(*) FROM Visit WHERE ConsultMinutes / 60 > 0.5", question: "How many took more than 0.5 hours?"}
  - {sql: "SELECT sum(Grams) FROM Parcel", question: "What do the parcels weigh in grams, not in kilograms?"}
  - {sql: "SELECT sum(Grams), sum(Grams) / 1000 FROM Parcel", question: "The parcels' weight, also in kilograms"}
  - {sql: "SELECT 100.0 * count(*) FILTER (Quantity > 20) / count(*) FROM Purchase", question: "What percentage are over 20?"}
