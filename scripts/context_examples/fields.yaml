# Model-labelled training examples for train_context.py: a language model wrote and labelled every line.
# Many that need no context are close to the topic of a database, which is where a decision is hardest.

catalogs:
  - tables:
      products: product_id title brand category unit_cost list_price
      receipts: receipt_id store_id member_id sold_at total
      receipt_lines: receipt_id product_id quantity discount
      stores: store_id town floor_area manager
    opening: ["takings by store last week", "Fennwick took 48,300, Oakmere 39,900 and Dunlow 21,150."]
    data_question: |
      whats flying off the shelves rn
      dead stock
      like for likes vs last xmas
      i reckon the tills are giving away too much on markdowns
      how's the Zorblo kettle doing
      avg baskte size on saturdays
      cheers. and which brands make us the most money?
      who runs the Pellbury branch
      anything we're flogging below cost
      ¿qué artículos no se han vendido desde marzo?
      board meets thursday and they'll want to know whether garden furniture paid for the space we gave it
      loyalty repeat rate
      do ppl who buy paint also grab brushes
      Umsatz pro Quadratmeter je Filiale bitte
      biggest single sale ever 👀
      need the twenty slowest movers
      when's our rush hour
      did black friday actually work for us
      quel rayon rapporte le plus chez nous
      someone said toys have tanked since easter
    follow_up: |
      why's Dunlow so far behind
      week before?
      is that with vat
      no i meant mon to sat
      split the top one by day
      Oakmere looks high to me
      per square metre instead
      y en unidades?
      drop the smallest
      members only
    greeting: |
      good week for Fennwick then, ta
      48k, lovely stuff
      poor old Dunlow lol
      thats the store numbers sorted, bye
      i worked a till as a student and still hear the beeps
      danke, die Filialleiter werden sich freuen
      off to do my own food shop now 🛒
      the Oakmere lot have earned their cake
      i can never leave a shop with just one thing
      much obliged for the takings
      gonna pin that up in the staff room
    self_contained: |
      markup vs margin
      how do retailers usually calculate sell-through
      30% off 84 quid is what
      who founded ikea
      limerick about a self checkout
      "out of stock" in italian
      draft a generic returns policy for a small shop
      whats a loss leader
      why do prices so often end in 99
      1200 square feet in square metres
      ¿qué es un planograma?
      cost 12, list price 20, margin pls
      slogans for a spring sale
      how does a barcode work
      Was bedeutet Inventurdifferenz?
      a polite closed-for-lunch sign
      where did the name black friday come from
      tips for calming an angry shopper
      define category management
  - tables:
      shows: show_id title genre release_year licence_fee
      plays: play_id viewer_id show_id started_at minutes_watched device
      viewers: viewer_id country tier joined_on left_on
    opening: ["hours watched per genre in may", "Drama had 912,000 hours, comedy 640,500 and documentary 188,200."]
    data_question: |
      what's everyone bingeing on our service
      completion rates
      is Moonbadger Lane worth renewing
      feels like we're bleeding subs in brazil
      DAU/MAU this quarter
      wich titles nobdy finishes
      ty! next, telly vs phone share for our audience
      eyeballs on premiere night for Glass Turnip
      昨日いちばん再生された作品は?
      how many signed up and never pressed play
      we paid a fortune for the back catalogue and i'd like to see if anybody touches it
      cost per streamed hour, worst ten
      quantos assinantes cancelaram em abril
      peak concurrents yesterday
      do our ad tier folks stick around as long
      sleeper hits
      what has viewer 77120 been watching
      any horror in our library from before 1990
      combien de nouveaux abonnés ce mois-ci ?
      the price hike probably scared people off, check
    follow_up: |
      and april
      does that count trailers
      which shows are driving the first one
      docs can't be that low
      in minutes please
      same for canada
      sorry, last year's may
      nur auf dem Handy
      as shares of the whole
      what comes fourth
    greeting: |
      drama wins again, no shock
      912k hours is a lot of sofa 😂
      thanks, content team will love it
      stayed up till 2 finishing a series, regrets
      merci pour les chiffres de mai
      justice for documentaries
      got my genre split, laters
      movie night with the kids tonight
      i always fall asleep before the ending
      nice to see comedy holding up
      ok that's my viewing slide done
    self_contained: |
      svod vs avod
      what does a showrunner do
      how are tv ratings traditionally measured
      8 episodes of 47 minutes, how many hours
      pitch for a sitcom set in a lighthouse
      how do you say season finale in spanish
      explain adaptive bitrate
      what makes film noir a genre
      c'est quoi un spin-off
      write a generic we-miss-you email for lapsed subscribers
      why are movies 24 fps
      collaborative filtering in simple terms
      first feature length pixar film?
      ドキュメンタリーとドラマの違いは?
      haiku on buffering
      meaning of syndication in television
      how do licence fees for shows tend to be structured
      4k resolution in pixels
      fake titles for a baking contest
  - tables:
      employees: employee_id full_name department_id grade salary hired_on left_on
      departments: department_id name site head_id
      absences: absence_id employee_id kind start_date days
      vacancies: vacancy_id department_id opened_on filled_on
    opening: ["headcount per department", "Operations has 214 people, Engineering 131 and Legal 12."]
    data_question: |
      regretted attrition ytd
      open reqs
      who does Tilda Fakeworth report to
      i'm worried the night crew is burning out
      how long is it taking us to get bums on seats
      avrage slary at grade 5
      great thx, anyone hitting ten years next month?
      Wie viele Krankheitstage hatten wir im Januar?
      who's off today
      our wage bill
      the union claims newcomers earn more than veterans in the same band and i need to know before friday
      bradford scores over 200
      ile osób odeszło w tym roku
      did Bram Nullington take any holiday
      new starters since june
      which boss loses the most people
      are we top heavy
      quits within probation
      hoeveel vacatures staan er nog open
      seems like half the office calls in sick on mondays
    follow_up: |
      contractors included?
      only 12??
      a year ago
      break the biggest down by grade
      i wanted FTE not heads
      who are those twelve
      et par site ?
      add their payroll next to it
      we had more engineers than that surely
      leave out the interns
    greeting: |
      legal is tiny bless them
      214, bigger than i thought. thanks
      headcount done, coffee time
      its my work anniversary today 🎉
      bedankt voor het overzicht
      interviews back to back all afternoon, wish me luck
      that'll do for the org review
      i need a holiday myself tbh
      appreciate the department rundown
      engineering sure has grown up
      someone's leaving do tonight so i'm off early
    self_contained: |
      what is a compa ratio
      gross vs net salary
      standard formula for employee turnover
      54000 a year is how much a month
      generic job ad for a receptionist
      farewell poem for a retiring colleague
      translate notice period into german
      explain the STAR interview method
      what's garden leave
      qué significa onboarding
      good questions for an exit interview
      3.5% raise on 41,200
      how is the bradford factor worked out
      Unterschied zwischen Lohn und Gehalt
      FTE meaning
      out of office text for parental leave
      pros and cons of a four day week
      what is a matrix organisation
      icebreakers for new hires
  - tables:
      pupils: pupil_id name year_group form free_meals
      marks: pupil_id subject term score teacher_id
      attendance: pupil_id school_day status minutes_late
      teachers: teacher_id name subject started_on
    opening: ["attendance by year group this term", "Year 7 is at 96.1%, Year 8 at 94.4% and Year 9 at 90.8%."]
    data_question: |
      which kids are slipping
      persistent absentees
      how is Pip Madeupson getting on in french
      our disadvantage gap in maths
      i have a feeling 8C is never on time
      top scroes in chemsitry
      thanks! who teaches history here?
      ¿cuántos alumnos suspendieron lengua?
      inspectors are coming and will ask whether results went up since autumn
      class sizes
      does Mr Quibbleton mark harder than the others
      сколько учеников сегодня отсутствует
      anyone with a perfect record for the prize assembly
      no shows this morning
      borderline passes in english, names pls
      a parent says her son Otto Fictley was in on the 4th
      most improved since christmas
      quali classi vanno peggio in matematica
      are our fridays emptier than other days
    follow_up: |
      whats going on with the 9s
      last term for comparison
      do lates count as present there
      by form
      without the long term sick
      i meant just this half term
      who's dragging that last one down
      e la settimana scorsa?
      96 seems generous
      turn those into days missed
    greeting: |
      well done year 7 👏
      year 9, always year 9
      thanks, that goes in the governors pack
      bell's gone gotta run
      i was hopeless at maths at school
      gracias, muy claro lo de la asistencia
      nine days till half term, not that im counting
      96 percent, i'll take it
      a pile of marking awaits me
      attendance box ticked, cheers
      playground duty in the rain, joy
    self_contained: |
      what is bloom's taxonomy
      37 out of 45 as a percent
      how is a gpa normally calculated
      permission slip template for a museum trip
      a rhyme for remembering the planets
      homework in french?
      who was maria montessori
      explain fractions to a seven year old
      what does grading on a curve mean
      что такое инклюзивное образование
      ways schools typically improve attendance
      average of scores 62, 71 and 88
      short assembly speech on kindness
      what does pedagogy mean
      come si calcola una media ponderata
      is spaced repetition better than cramming
      where does the word kindergarten come from
      five riddles for a classroom
      what's a marking rubric
  - tables:
      shipments: shipment_id customer carrier_id origin destination weight_kg promised_at delivered_at
      carriers: carrier_id name mode rate_per_km
      depots: depot_id city capacity_pallets
      damage_reports: report_id shipment_id reason amount
    opening: ["late deliveries by carrier in june", "Zippelo was late 142 times, Haulbert 87 and Cargonaut 19."]
    data_question: |
      OTIF last month
      busiest lanes
      where's consignment 88-4102
      Blorpco says their stuff keeps arriving smashed
      anything stuck in transit over a week
      heavist shipmnet this yr
      ok thanks. how much room has the Nordwick shed got?
      Welche Sendungen sind heute überfällig?
      i suspect we overpay for air
      door to door time into spain for our loads
      tonnage trend
      who's our cheapest haulier
      tender's coming up so i need volumes for every route we ran more than fifty times
      昨天发了多少票货
      breakage payouts so far
      did the port strike hit us
      what's due out tomorrow
      how much of our freight goes by rail
      bu hafta kaç teslimat yaptık
      Snarfle Ltd seem to have stopped booking with us
    follow_up: |
      out of how many each
      late by how much tho
      what happened with the first lot
      ignore anything under an hour
      july too
      that's not what Haulbert told me
      list the 19
      no, by pickup date
      weekly
    greeting: |
      142, yikes. thanks
      Cargonaut can stay 😄
      good ammo for the carrier call
      my own parcel's been missing a week, the irony
      teşekkürler, gecikmeler netleşti
      classic Zippelo
      heading down to the loading bay, bye
      my grandad drove lorries for forty years
      thats all i needed on the lates
      freezing in this warehouse today
      you deliver faster than they do lol
    self_contained: |
      FOB vs CIF
      what is cross docking
      how's volumetric weight calculated
      2400 kg in pounds
      euro pallet dimensions
      sea shanty about a lost container
      say "fragile, this way up" in polish
      generic apology for a delayed delivery
      what does a bill of lading do
      Was ist ein Spediteur?
      when did the panama canal open
      640 km at 1.35 per km
      demurrage meaning
      why is last mile so expensive in general
      什么是冷链物流
      explain the travelling salesman problem
      whats a TEU
      funny names for a courier firm
      ltl and ftl, difference?
      who invented the shipping container
  - tables:
      patients: patient_id name birth_date postcode
      admissions: admission_id patient_id ward_id admitted_at discharged_at diagnosis
      wards: ward_id name beds specialty
      appointments: appointment_id patient_id clinician booked_for outcome
    opening: ["average length of stay by ward", "Geriatrics averages 11.2 days, Orthopaedics 5.6 and Maternity 2.1."]
    data_question: |
      DNA rate in our clinics
      free beds
      how many bounced back within 30 days
      is Dr Placebury overbooked next week
      we seem to be drowning in flu cases
      admisions last nite
      thank you, now who's been in the longest?
      combien de patients sont sortis hier
      when was Edna Samplewick last seen
      our frequent flyers
      matron thinks nobody goes home at weekends, would like to prove her wrong
      case mix for q2
      quantas consultas foram canceladas esta semana
      how full are we
      over 80s currently on site
      commonest reason people come in to us
      cardiology backlog
      was this winter worse for us than the last
      hur många patienter är inlagda just nu
      which neighbourhoods do our asthma cases come from
    follow_up: |
      median rather than mean
      why is the first so long
      are day cases in there
      under 65s only
      has it come down at all
      5.6 doesn't match my experience
      och förra året?
      based on how many stays
      actually i wanted nights
      the other wards too
    greeting: |
      11 days, about what i feared
      thanks, off to the ward round
      maternity doesn't hang about 😅
      third night shift in a row, im a zombie
      obrigada, ajuda muito na reunião das enfermarias
      handy for the bed meeting
      hospital coffee remains terrible
      got my flu jab today, arm's sore
      ortho will be chuffed with 5.6
      stay figures received with thanks
      my sister just qualified as a nurse!
    self_contained: |
      incidence vs prevalence
      what does triage mean
      how is bed occupancy usually defined
      101.3 fahrenheit in celsius
      who discovered penicillin
      get well verse for a card
      "where does it hurt" in turkish
      generic appointment reminder text
      what's ICD-10
      bmi for 72kg and 1.78m
      différence entre virus et bactérie
      inpatient or outpatient, what's the distinction
      how many bones in an adult body
      explain sensitivity and specificity
      what is a double blind trial
      o que é cuidado paliativo
      wording for a wash your hands poster
      why is florence nightingale famous
      comorbidity definition
      what generally goes in a discharge summary
  - tables:
      players: player_id name position birth_date wage contract_end
      matches: match_id opponent played_on venue goals_for goals_against crowd
      appearances: match_id player_id minutes goals assists cards
      injuries: injury_id player_id body_part out_from back_on
    opening: ["our top scorers this season", "Dario Fakelli has 17 goals, Jonno Blimp 9 and Teo Zandrix 6."]
    data_question: |
      clean sheets
      who's crocked at the moment
      our record against Mockford Rovers
      we always seem to bottle it away from home
      whose deal runs out in summer
      most asists since janurary
      nice one, and who's been booked most?
      ¿cuántos partidos hemos ganado en casa?
      are gates down this year
      recent form
      gaffer wants to know if the youngsters are getting enough game time
      has Kip Nonesuch ever played the full 90
      chi guadagna di più in rosa
      worst hammering we've taken
      hamstrings in the squad, last 3 seasons
      how old is our back line
      longest unbeaten run we've had
      do we win more when the ground's packed
      wie viele Gegentore haben wir diese Saison kassiert
      pretty sure our keeper hasn't missed a game
    follow_up: |
      per 90
      without cup games
      how many of his came away
      thought Blimp had ten
      next three?
      and the season before
      e gli assist?
      against who
      no the reserves
      how old are those guys
    greeting: |
      17! what a player
      Fakelli's on fire 🔥
      ta, thats the programme notes sorted
      did my knee at five a side last night
      grande Dario, grazie
      off to training, see ya
      fair play to Blimp on nine
      lost my voice shouting on saturday
      love a goals table, cheers
      matchday nerves already
      my daughter scored her first goal yesterday
    self_contained: |
      explain offside
      what is xG
      who won the 1998 world cup
      how does goal difference work
      14 wins and 6 draws at 3 and 1 points, total?
      terrace chant about a goalkeeper who loves pies
      hat trick in portuguese
      generic match postponed announcement
      sprain vs strain
      ¿qué es un falso nueve?
      18 yards in metres
      what was the bosman ruling
      warm up ideas for under 10s
      how long is extra time
      Was bedeutet Gegenpressing?
      why do americans say soccer
      how do player loans normally work
      a rousing half time speech
      what counts as an assist in football
      when were red cards introduced
  - tables:
      loans: loan_id borrower_id product principal rate issued_on status
      borrowers: borrower_id name credit_score income branch_id
      repayments: loan_id due_on paid_on amount
      branches: branch_id name region
    opening: ["outstanding balance by product", "Mortgages stand at 41.2 million, car loans at 8.7 million and personal loans at 3.9 million."]
    data_question: |
      NPL ratio
      who's 90+ dpd
      our exposure to Fenella Mockridge
      i'm nervous about the 2022 vintage
      how big is the book now
      missed paymnts this mnth
      perfect. which office lent the most in q1?
      Wie hoch ist unsere Ausfallquote?
      write offs
      are we lending to riskier people than we used to
      the auditors want everything above half a million that went out in december
      has loan 55031 been settled
      сколько кредитов выдали вчера
      cash due in next week
      blended yield on what we hold
      early payoffs seem to be creeping up
      anyone juggling three or more with us
      originations ytd
      kitne logon ne is mahine EMI nahi bhari
      how's Grimsnork branch doing on collections
    follow_up: |
      as of when
      just the overdue part
      does it include accrued interest
      by region as well
      car figure feels light
      versus year end
      а в процентах?
      how many loans make up the 3.9
      i meant original amounts
      combine the last two
    greeting: |
      41 million, blimey
      mortgage heavy as ever, thanks
      that ties to my sheet 👍
      finally paid off my own car this month
      спасибо, с остатками всё ясно
      credit committee in five, bye
      month end is killing me
      balances noted
      wish i had 8.7 million lol
      good, the risk people can stop chasing me
      i still keep coins in a jar like my nan
    self_contained: |
      APR vs APY
      what's amortisation
      simple interest on 5000 at 4% for 3 years
      how are credit scores generally built
      75 basis points as a percent
      poem about being overdrawn
      translate "fixed rate" to dutch
      a friendly generic payment reminder letter
      what caused the 2008 financial crisis
      Was ist ein Annuitätendarlehen?
      secured and unsecured loans, whats the difference
      rule of 72
      what does principal mean in lending
      ltv if the loan is 180k and the house 240k
      byaj par byaj kaise kaam karta hai
      what do central banks do
      explain loss given default
      origin of the word mortgage
      basel III in two sentences
      what is a guarantor
  - tables:
      reservations: reservation_id guest_id room_id check_in nights price channel cancelled
      rooms: room_id hotel room_type floor
      guests: guest_id name nationality loyalty_level
      reviews: reservation_id stars comment
    opening: ["occupancy per hotel in august", "The Snoozeley was 93% full, Villa Fintola 81% and Harbour Nook 64%."]
    data_question: |
      revpar last week
      tonight's arrivals
      are the OTAs eating our direct business
      has Mrs Wobbleton stayed before
      people keep moaning about noise on the third floor i think
      cancelations for easter
      lovely, and what's our ADR on suites?
      ¿cuántas habitaciones quedan libres el sábado?
      on the books for december
      where do our visitors come from
      a wedding party wants 30 doubles on 14 june, can we fit them
      any VIPs in house
      quelle est notre note moyenne cet été
      one star rants from this month
      who's in 412
      how long do germans usually stay with us
      returning guests
      january looks scarily empty
      quante prenotazioni dirette abbiamo avuto ieri
      our priciest night sold
    follow_up: |
      whats wrong at the Nook
      and september
      were closed rooms taken out
      in room nights
      93 can't be right we had a flood
      y por tipo de habitación?
      at what average price
      i was after the first fortnight
      graph it day by day
    greeting: |
      93%, no wonder housekeeping is tired
      cracking august, thanks
      owners will be happy with the Snoozeley
      i could use a week on a beach myself 🏖️
      grazie, ottimo agosto
      coach party just pulled up, bye
      i never sleep well in hotels
      occupancy sorted, you're a gem
      shame about the 64 but oh well
      breakfast smells amazing downstairs
      just renewed my passport, awful photo
    self_contained: |
      how is revpar calculated
      what does a concierge do
      4 nights at 135 plus 10% tax
      capital of portugal
      welcome note for a honeymoon couple
      late checkout in japanese
      generic reply to a bad hotel review
      why do hotels overbook
      ¿qué es la temporada media en turismo?
      shoulder season meaning
      twin or double room, how do they differ
      packing list for a city break
      names for a seaside b&b
      d'où vient le mot hôtel
      what causes jet lag
      explain yield management
      72 of 90 rooms is what percent
      which country is machu picchu in
      ghost story set in an old inn
  - tables:
      plants: plant_id name technology capacity_mw commissioned_on
      generation: plant_id hour mwh spot_price
      outages: outage_id plant_id cause began_at ended_at
      meters: meter_id customer tariff annual_kwh
    opening: ["output by technology last quarter", "Wind produced 412 GWh, hydro 265 GWh and solar 98 GWh."]
    data_question: |
      fleet availability
      what's offline right now
      how did Gustwick Ridge do during the storm
      i think we keep running when prices go negative
      our capture rate in july
      unplaned outtages this yr
      thx. who are our ten hungriest customers?
      Wie viel haben wir gestern eingespeist?
      forced trips
      oldest asset we own
      insurer is asking how many hours we lost to gearbox failures
      households on our night tariff
      vilken anläggning producerade mest i mars
      are our panels degrading
      best day ever for the dam
      what did we earn on tuesday evening's spike
      Fizzlebrook seems to break down every other week
      total nameplate across our sites
      ile mamy liczników na taryfie stałej
      how much juice does Grumblo Steel use
    follow_up: |
      monthly pls
      why so little from the third
      net or gross?
      same quarter last year
      what's that worth in euros
      hydro should be higher, it rained nonstop
      bara vindkraften
      which sites made the 412
      offshore separately
      oops i meant this quarter
    greeting: |
      windy quarter indeed 💨
      412 GWh, not too shabby
      thanks, generation slide is done
      we had a power cut at home last night
      tack, bra siffror för vattenkraften
      solar doing its little best
      my energy levels are at zero today
      site visit now, hard hat on, bye
      hydro steady as always, good
      i find turbines weirdly calming
      pleased with that mix
    self_contained: |
      kw vs kwh
      what's a capacity factor
      how does pumped hydro work
      3.2 GWh in MWh
      who invented the battery
      sonnet to a wind turbine
      power outage in french
      generic planned maintenance notice for residents
      explain the duck curve
      Was ist Grundlast?
      2 kW heater for 5 hours at 28p per kwh
      why can spot prices go negative in theory
      LCOE formula
      how do solar cells make electricity
      czym się różni prąd stały od zmiennego
      what is a feed in tariff
      easy ways to save energy at home
      curtailment meaning
      what's the betz limit
      how does a smart meter work
  - tables:
      fields: field_id name hectares soil_type
      harvests: field_id season crop tonnes moisture
      treatments: field_id applied_on product dose cost
      cows: tag breed born_on last_calved
      milkings: tag milked_on litres fat_pct
    opening: ["wheat yield per field this year", "Long Acre gave 9.4 t/ha, Toad Bottom 8.1 and Crow Piece 6.2."]
    data_question: |
      cull candidates
      when did we last spray Nettle Bank
      how much N went on this spring
      the jerseys seem to be drying up
      what's Buttercup 0417 giving these days
      barly tonage 2023
      ta. how many head have we got now?
      combien de litres a-t-on trait hier
      input spend
      does our clay do better than our sand in dry years
      agronomist is coming tomorrow and wants the rotation for every parcel going back five seasons
      anything come in too wet to store
      hoeveel koeien hebben dit jaar gekalfd
      butterfat trend
      how much ground did we put down to beans
      oldest girl in the herd
      fungicide bill feels way up on last year
      best rapeseed crop we ever had
      quantos hectares de milho colhemos
      what went in the tank this week
    follow_up: |
      in total tonnes
      what went wrong on the last one
      is that dried weight
      five year average alongside
      barley now
      9.4 sounds optimistic
      et l'an dernier ?
      what soil are those on
      winter sown only i should have said
      rank them by cost instead
    greeting: |
      Long Acre never lets us down
      9.4, dad would be proud
      right, cows won't milk themselves. bye
      tractor's in the shop again ugh
      merci, belle moisson quand même
      thanks for the yields
      been up since half four
      Crow Piece was always a sulky field
      new lambs next door, so cute 🐑
      happy enough with that harvest
      mud up to my knees today
    self_contained: |
      hay vs straw
      why rotate crops
      35 hectares in acres
      how long is a cow pregnant
      what does NPK stand for
      a ballad about harvest time
      combine harvester in german
      please shut the gate sign, polite wording
      whats a heifer
      qu'est-ce que la jachère
      180 tonnes off 24 ha is what per ha
      how is soil ph usually tested
      who was norman borlaug
      explain no-till
      wat is kuilvoer
      cute names for a calf
      how does pasteurisation work
      winter wheat and spring wheat difference
      what is loam
      why do legumes fix nitrogen
  - tables:
      permits: permit_id applicant kind district filed_on decided_on decision
      service_requests: request_id category street reported_at closed_at
      budget_lines: department year allocated spent
      fines: fine_id offence district amount paid
    opening: ["open service requests by category", "There are 1,240 for potholes, 610 for street lights and 275 for graffiti."]
    data_question: |
      planning backlog
      who's blown their budget
      did Nobbin Builders get their approval
      residents say we ignore the east side
      how much are we owed in parking tickets
      permitts refused last yeer
      thanks, also how quick do we clear fly tipping?
      ¿cuántas licencias concedimos en mayo?
      FOI came in asking what we spent on libraries over the past three years
      complaint hotspots
      anything reported on Fiddlesticks Road
      are we hitting the eight week target
      Wie viele Bußgelder sind noch offen?
      underspend so far
      councillor Dummett-Vane reckons littering penalties have doubled
      missed bins yesterday
      oldest undecided application
      which part of town gets turned down most
      ile zgłoszeń zamknęliśmy w tym tygodniu
      whats left in the parks pot
    follow_up: |
      how old are they
      north district only
      any duplicates in that
      it was half that in january
      no, the closed ones
      where are the 275
      y el mes pasado?
      rest of the categories
      why so many of the first kind
      map those
    greeting: |
      potholes, of course it's potholes
      1,240 oof. thanks anyway
      that'll keep the mayor quiet
      hit one on my bike this morning, ouch
      dzięki, przyda się na sesję rady
      council meeting ran four hours last night
      graffiti lower than i expected, good
      done with requests for today, night
      town hall heating is broken again
      roads team has its work cut out
      forgot to put my own bins out lol
    self_contained: |
      what is zoning
      capital vs operating budget
      how do potholes form
      12% of 3.4 million
      how does proportional representation work
      comic ode to a traffic warden
      building permit in spanish
      generic road closure notice
      whats a quorum
      Was ist das Subsidiaritätsprinzip?
      where did democracy originate
      explain participatory budgeting
      what's an ombudsman
      bylaw meaning
      ¿qué es una licitación pública?
      opening remarks for a neighbourhood meeting
      how do municipal bonds work
      a 60 fine plus 50% surcharge comes to
      what is the broken windows theory
      deficit and debt, not the same thing?
  - tables:
      gamers: gamer_id handle platform installed_on country
      sessions: session_id gamer_id started_at seconds level_reached crashed
      purchases: purchase_id gamer_id item price bought_at
      guilds: guild_id name members rating
    opening: ["day 7 retention by platform", "PC keeps 31%, console 26% and mobile 14%."]
    data_question: |
      our whales
      arpdau since the patch
      where are people rage quitting
      how much has xX_Flumph_Xx dropped on skins
      discord says the game keeps dying on android
      instals yesterdy
      gg. whats the best selling bundle?
      今月の課金額はいくら?
      strongest clans
      did the halloween event bring anyone back
      i'd bet hardly anybody has made it past stage 40
      f2p to payer conversion for us
      сколько игроков было онлайн в субботу
      any accounts levelling suspiciously fast
      how long is a typical sitting in our game
      is the Glimmerpig mount selling
      CCU record
      producer wants to know if korea is worth localising for based on who's already playing
      哪个国家的玩家最多
      time to first buy
    follow_up: |
      d30?
      mobile that bad, really?
      payers only
      before the update what was it
      split the last into ios and android
      which cohort is this
      а первый день?
      raw counts
      i meant rolling not classic
      exclude testers from it
    greeting: |
      pc master race lol
      14% rip mobile
      ty, retention bit of the deck is done
      died to the same boss 30 times last night
      ありがとう、継続率よくわかった
      afk, lunch
      31 is pretty decent, nice
      my steam backlog is shameful
      console holding its own 🎮
      gg wp
      crunch week, living on noodles
    self_contained: |
      what does nerf mean
      roguelike vs roguelite
      how does elo rating work
      who created tetris
      odds of at least one drop in 10 tries at 5%
      backstory for a goblin merchant
      game over in russian
      generic server maintenance announcement for players
      whats a gacha
      ローグライクとは何ですか
      how is day 7 retention normally defined
      5400 seconds in hours
      guild names with a frog theme
      explain rollback netcode
      что такое хитбокс
      what makes a good tutorial level
      NPC stands for?
      how do battle passes work
      what's mario's brother called
      a riddle for a dungeon door
  - tables:
      units: unit_id building bedrooms area_sqm asking_rent
      leases: lease_id unit_id tenant starts_on ends_on rent deposit
      rent_payments: lease_id due_on paid_on amount
      repairs: repair_id unit_id issue contractor cost raised_on
    opening: ["vacancy rate per building", "Pretend Plaza is 12% vacant, Wimble Court 5% and Larkspindle House 2%."]
    data_question: |
      rent roll
      who's in arrears
      when is Gus Imaginetti moving out
      the boilers are costing us a fortune i swear
      voids over 60 days
      leeses expiring in ocotber
      great, and how much are we holding in deposits?
      Welche Wohnungen stehen gerade leer?
      got any two beds free under 1400
      our WAULT
      owner is thinking of selling the smallest block and wants last year's income less upkeep
      has 3B paid
      quels locataires sont en retard ce mois-ci
      damp complaints
      what have we paid Drippo Plumbing
      are we undercharging long timers
      which flat is the biggest money pit
      renewals coming up
      kaç dairemiz kirada
      don't think anyone fixed the lift
    follow_up: |
      how many flats is that
      why's the Plaza so empty
      six months back?
      dont count ones being refurbished
      by floor area rather
      Wimble was full last i heard
      und die Mietausfälle dadurch?
      just studios
      which ones exactly
      overall figure
    greeting: |
      2%, basically full, lovely
      the Plaza strikes again
      thanks, landlord will be relieved
      moving house myself on saturday, dreading it
      danke für die Leerstandszahlen
      got a viewing at 3, ciao
      12 is better than i'd braced for
      my neighbour's drilling again 🙄
      vacancy question answered, cheers
      i'd love a place with a garden one day
      locked myself out this morning, great start
    self_contained: |
      freehold vs leasehold
      what's a cap rate
      how do you work out gross rental yield
      85 sqm to sq ft
      tallest building in the world
      flowery listing for an imaginary treehouse
      security deposit in french
      blank template for a rent increase letter
      what is escrow
      Kaltmiete und Warmmiete, was ist der Unterschied?
      950 a month for 18 months
      break clause meaning
      what causes condensation in flats
      how does a REIT work
      c'est quoi l'usufruit
      generic move out checklist
      what counts as normal wear and tear
      joke about estate agents
      explain gentrification
      subletting, what is it
  - tables:
      dishes: dish_id name course price food_cost
      tickets: ticket_id table_no server opened_at covers tip
      ticket_items: ticket_id dish_id qty voided
      waste_log: logged_on ingredient kg reason
    opening: ["best selling mains this month", "The lamb pie sold 486, the risotto 371 and the sea bass 204."]
    data_question: |
      spend per head
      what should we 86 for good
      how many did we feed on valentines
      too much is going in the bin lately
      is Marnie Fauxley good at upselling puds
      desert sales last weak
      thanks chef. whats our GP on starters?
      quanti coperti abbiamo fatto ieri sera
      comps and voids
      is monday lunch even worth opening for
      i have a hunch the window seats tip better
      what did table 9 have last night
      ¿qué camarero vendió más el viernes?
      our stars and dogs
      how much do we charge for the Grumble Burger
      salmon thrown out since june
      quietest hour for us
      rewriting the menu tonight so i need everything that shifted fewer than ten a week
      dün kaç masa açıldı
      bar snacks any good for us?
    follow_up: |
      dinner service only
      and the worst?
      in money not plates
      staff meals in there?
      fish was way higher last month no?
      which nights does the pie go
      e gli antipasti?
      margin on each of those
      sorry meant the past 30 days
      keep going down the list
    greeting: |
      everyone loves that pie 🥧
      486! kitchen deserves a pint
      now i'm hungry
      service starts in ten, gotta go
      grazie, viva il risotto
      burnt my thumb on the pass again
      ta for the mains count
      i mostly eat toast at home honestly
      glad the bass is finding its fans
      my feet are done after that double
      chef's going to be unbearably smug
    self_contained: |
      what's mise en place
      braising vs stewing
      how is food cost percentage calculated
      18% tip on 142
      350f in celsius
      menu blurb for a mushroom risotto
      "the bill please" in greek
      generic allergy disclaimer for a menu
      name the five mother sauces
      come si fa la besciamella
      what does covers mean in restaurants
      scale 300g for 4 people up to 10
      substitute for buttermilk
      explain the maillard reaction
      ¿qué es el umami?
      punny names for a pie shop
      how did michelin stars start
      what wine goes with lamb
      general tips for cutting kitchen waste
      split 186 six ways
  - tables:
      policies: policy_id holder line premium start_date end_date broker_id
      claims: claim_id policy_id peril loss_date reserve paid status
      brokers: broker_id firm commission_pct
    opening: ["loss ratio by line for last year", "Motor ran at 78%, home at 61% and pet at 54%."]
    data_question: |
      GWP ytd
      large losses
      is Horace Inventwell still covered
      that hailstorm must have hurt us
      who brings us the worst business
      open cliams older then a year
      helpful, thanks. what's up for renewal in march?
      Wie viele Schäden wurden diese Woche gemeldet?
      lapse rate
      anybody claim within days of signing up
      reinsurer needs our flood payouts for each of the last five years
      what do we pay Brollyman & Daughters
      combien de contrats actifs avons-nous
      are we under reserved on theft
      status of CL-20931
      frequency and severity for our van book
      feels like we decline more than we used to
      PIF count
      hoeveel hebben we in juni uitgekeerd
      burst pipes last winter
    follow_up: |
      earned or written basis?
      strip out the big ones
      what pushed motor up
      the two years prior as well
      by broker within each
      finance has 74 for that
      et sans les réserves ?
      paid only, i should've said
      all three blended
      show the amounts behind them
    greeting: |
      motor being motor
      pets behaving themselves 🐶
      78 is survivable, thank you
      scraped my own car in the car park today
      merci, l'actuaire sera content
      ratios in hand, signing off
      nobody at parties wants to hear i work in insurance
      home at 61 makes my day
      underwriting meeting next, pray for me
      my cat's at the vet this afternoon
      neat summary of the lines
    self_contained: |
      what is subrogation
      deductible vs premium
      how's a combined ratio calculated
      claims 420k, premium 600k, loss ratio?
      how did lloyd's of london begin
      limerick about an actuary
      third party liability in italian
      generic letter acknowledging a claim
      IBNR meaning
      Was heißt Selbstbeteiligung?
      explain moral hazard
      how does reinsurance work
      broker or agent, whats the difference
      12.5% commission on 880
      wat betekent onderverzekering
      what's force majeure
      term and whole life compared
      tagline for pet cover
      adverse selection example
      what does an underwriter do
  - tables:
      machines: machine_id line model installed_on
      work_orders: order_id part_no machine_id shift planned_qty good_qty scrap_qty run_date
      stoppages: machine_id started_at minutes reason
      materials: material_id supplier on_hand reorder_level
    opening: ["scrap rate by shift", "Early shift scraps 2.1%, late shift 2.8% and nights 4.9%."]
    data_question: |
      OEE line 2
      the Klonkmaster press keeps jamming
      are we about to run out of anything
      did we hit plan yesterday
      dowtime reasns this week
      got it thanks, how many brackets came off today?
      Welche Maschine stand am längsten still?
      changeover times
      first pass yield on PN-4471
      customer audit on monday, they'll want every batch we made for that housing since january
      what do we get from Sprocketta GmbH
      ile sztuk wyprodukowaliśmy wczoraj
      mtbf on our lathes
      does the old kit really make more rejects
      resin left
      throughput's felt sluggish since the shutdown
      jobs that came up short
      上个月哪条产线产量最高
      how old is our oldest welder
    follow_up: |
      whats different about nights
      in pieces
      does rework count in that
      by machine for the worst one
      trend it over 12 weeks
      supervisor swears it's under 4
      a w weekendy?
      take out trial runs
      no just line 3
      has the gap always been there
    greeting: |
      nearly 5 on nights, ouch
      earlies smashing it
      cheers, taking that to the standup
      ears still ringing from the shop floor
      danke, Ausschuss ist damit klar
      shift's over, im out
      new safety boots are killing me
      2.1 is the best news all day
      scrap numbers printed, thanks mate
      forklift refresher this afternoon, thrilling
      kinda what the foreman guessed
    self_contained: |
      what's takt time
      lean vs six sigma
      how do you calculate OEE
      14 scrap out of 560, percent?
      0.75 inch in mm
      safety slogan about gloves
      emergency stop in polish
      blank shift handover template
      what are the 5 S's
      Was bedeutet Kaizen?
      who popularised the moving assembly line
      how does injection moulding work
      poka yoke examples
      reorder point formula
      什么是准时制生产
      preventive versus predictive maintenance
      what is a bill of materials
      blues song about the night shift
      cp and cpk explained
      why anneal steel
  - tables:
      lines: msisdn customer plan activated_on ported_out_on
      usage: msisdn day data_mb voice_min roaming
      towers: tower_id town technology
      faults: fault_id tower_id severity opened_at fixed_at
    opening: ["average data use per plan", "Unlimited users average 38 GB a month, Plus 14 GB and Basic 3 GB."]
    data_question: |
      net adds
      which masts keep falling over
      how many did we lose to rivals in feb
      folks in Nethersnooze are complaining about signal
      what's Ziggy Notreal on
      roming minuts in august
      thanks! how far along is our 5g rollout?
      ¿cuántas líneas activamos ayer?
      silent sims
      any P1s open
      regulator wants our mean repair time for rural sites by end of day
      bandwidth hogs
      kal kitne naye connection chalu hue
      does anyone on our network still make calls
      traffic on new years eve
      sites we still have on 3g
      i suspect the promo joiners all left after three months
      size of our base
      quantas avarias tivemos este mês
      was tower 218 down on sunday
    follow_up: |
      median?
      abroad included or not
      38 is huge, any outliers
      same for voice
      a year earlier
      how many people in each
      e só em dezembro?
      remove the zero users
      per day is what i wanted
      business lines separately
    greeting: |
      38 gigs, people live on their phones
      basic users are so frugal lol
      thanks, pricing can take it from here
      cracked my screen again 📱
      shukriya, data usage samajh aa gaya
      battery on 2%, bye
      i miss my old flip phone
      14 for plus sounds about right
      usage stuff all clear now
      my mum only sends voice notes these days
      good to have those averages
    self_contained: |
      4g vs 5g
      what does ARPU stand for
      how does roaming work
      2560 MB in GB
      who patented the telephone
      jingle for a phone shop
      no signal in swedish
      generic sms apologising for an outage
      what's an MVNO
      ¿qué es la portabilidad numérica?
      latency and bandwidth, how are they different
      how long to download 6 GB at 50 Mbps
      what is an esim
      why were texts limited to 160 characters
      fiber optic kaise kaam karta hai
      explain cell tower handover
      a cheerful voicemail greeting
      what's an erlang in telecoms
      dialling code for japan
      prepaid vs postpaid pros n cons
  - tables:
      donors: donor_id name city first_gift_on consent
      gifts: gift_id donor_id appeal_id amount received_on recurring
      appeals: appeal_id title target cost
      volunteer_shifts: volunteer role shift_date hours
    opening: ["how much did each appeal raise", "Winter Warmth raised 126,400, Fun Run 58,900 and Books for All 17,300."]
    data_question: |
      LYBUNT list
      major givers
      when did Lady Fablesham last give
      regular giving feels like it's drying up
      how many supporters are we allowed to email
      voluntear hours in may
      wonderful, and who are our newest backers?
      combien de dons avons-nous reçus en décembre
      second gift rate
      did the gala wash its face
      trustees are worried we lean too hard on a handful of rich people
      who's helping out saturday
      Wie viele Dauerspender haben wir?
      anything over 5k come in this week
      our most generous town
      lapsed direct debits
      has Fibbery Trust paid up
      giving tuesday haul
      hur mycket fick vi in igår
      longest serving helper we have
    follow_up: |
      after costs?
      against target
      why did the books one flop
      pledges aren't in there are they
      average gift for each
      run total should be over 60
      och året innan?
      first timers only
      take out the single biggest cheque
      sum of the three
    greeting: |
      126k, people are so kind ❤️
      the runners did us proud
      thanks, perfect for the newsletter
      my legs still hurt from that run
      merci, quelle générosité
      off to stuff envelopes
      17,300 still buys a lot of books
      baked 40 cupcakes for the stall last night
      appeal totals gratefully received
      days like this i love this job
      bit teary about the winter total ngl
    self_contained: |
      restricted vs unrestricted funds
      what is an endowment
      how do charities usually measure donor retention
      15 a month for 3 years adds up to
      who founded the red cross
      thank you poem for volunteers
      "every little helps" in german
      generic donation request letter
      how does matched giving work
      qu'est-ce que le mécénat
      fundraising ideas for a village hall
      what's a theory of change
      7,500 of a 20,000 target, what percent
      philanthropy etymology
      Was ist eine Stiftung?
      how does a silent auction work
      what does a trustee do
      catchy name for a sponsored swim
      in-kind gift meaning
      what's crowdfunding
  - tables:
      flights: flight_no tail origin destination scheduled_at departed_at seats
      bookings: booking_ref flight_no passenger cabin fare bags
      aircraft: tail type built_year hours_flown
      crew_duties: crew_member flight_no role duty_hours
    opening: ["load factor by cabin last month", "Economy flew 88% full, premium 74% and business 59%."]
    data_question: |
      OTP yesterday
      thinnest routes
      is Captain Phonybrook near her limit
      our morning wave never leaves on time
      pax to lisbon this summer
      delyas over 3 hrs
      roger that. how old is our fleet?
      ¿cuántos vuelos salieron tarde hoy?
      oversold departures
      did Milo Testerson have luggage
      network planning wants to axe the tuesday oslo rotation, how's it been selling
      which of our birds works hardest
      昨日の搭乗者数を教えて
      what do people pay us on average to get to rome
      who crewed ZZ204 on the 9th
      red eye uptake
      i doubt the new base is pulling its weight
      seats left friday to malaga
      hangi hattımız en çok gelir getiriyor
      suitcases per head on our ski runs
    follow_up: |
      long haul only
      are upgrades counted
      why is the front so empty
      vs the same month last yr
      how many empty seats is that
      88 seems low for summer
      ya hafta sonları?
      outbound and return separately
      not last month, last week
      worst route for that third one
    greeting: |
      packed in the back as usual
      59 in business, so much legroom going spare
      thanks, cabin numbers landed safely ✈️
      i always pick the window seat
      gracias, buen dato el de turista
      boarding now, bye
      still jet lagged from monday
      88 will please the boss
      wanted to be a pilot as a kid
      loads all noted, over and out
      premium's doing alright then
    self_contained: |
      what's a codeshare
      direct vs nonstop
      how is load factor defined
      35000 feet in metres
      when did the wright brothers first fly
      funny safety announcement in rhyme
      boarding pass in portuguese
      generic gate change announcement
      what causes turbulence
      ¿por qué vuelan los aviones?
      153 of 180 seats as a percentage
      RASK and CASK meaning
      why is the black box orange
      hub and spoke explained
      時差ぼけの原因は?
      whats a wet lease
      airport code for heathrow
      450 knots in km/h
      the nato alphabet
      how are runways numbered
  - tables:
      books: book_id title author genre copies
      members: member_id name age_band home_branch
      checkouts: book_id member_id borrowed_on due_on returned_on
      holds: book_id member_id placed_on
    opening: ["checkouts by genre this year", "Crime has 22,480 checkouts, picture books 19,050 and poetry 730."]
    data_question: |
      weeding candidates
      longest waiting lists
      do we have The Marzipan Lighthouse in
      teens have stopped coming i fear
      what's Ottoline Fakery got out
      overdu items
      thank you kindly. which branch is busiest?
      Welche Bücher wurden bei uns nie ausgeliehen?
      circ stats for march
      how many cardholders actually use us
      there's 2000 left to spend and i want to buy extras of whatever people are queuing for
      our most read writer
      jakie tytuły są najczęściej rezerwowane
      stuff that never came back
      did the summer challenge lift kids borrowing
      due tomorrow
      shelf count for Barnaby Quillfake
      someone told me our cookbooks just gather dust
      quanti iscritti abbiamo sopra i 65 anni
      who's our biggest bookworm
    follow_up: |
      renewals in those?
      top titles within the first
      adults only
      was poetry always that low
      divide by copies held
      where's sci fi
      e per sede?
      i meant the financial year
      730 is surely missing a digit
      quarter by quarter
    greeting: |
      everyone loves a murder
      poor poetry 😢
      thanks, annual report paragraph done
      finished a wonderful novel last night
      dziękuję, kryminały górą
      story time's starting, must dash
      19 thousand picture books, adorable
      my to-read pile is taller than me
      genre totals much appreciated
      so quiet in here today
      i love the smell of old paper
    self_contained: |
      how does the dewey decimal system work
      who wrote middlemarch
      novel vs novella
      320 pages at 25 a day, how long
      what's an ISBN
      opening line for a cosy crime story
      library card in dutch
      gentle generic overdue notice
      what is magical realism
      Wer schrieb den Faust?
      how do interlibrary loans generally work
      book club questions that suit any novel
      what happened to the library of alexandria
      public domain meaning
      cos'è un endecasillabo
      plot of moby dick in 3 lines
      acrostic for READ
      how to cite a book in apa
      whats an unreliable narrator
      memoir or autobiography, difference
  - tables:
      campaigns: campaign_id client channel budget launched_on
      ad_stats: campaign_id day impressions clicks spend
      leads: lead_id campaign_id created_at stage deal_value
      emails: email_id campaign_id subject sent opened unsubscribed
    opening: ["cost per lead by channel", "Search costs 42 per lead, social 27 and display 96."]
    data_question: |
      ROAS for Fizzwhistle Soda
      budget pacing
      which subject lines killed it for us
      i think the spring push is just burning cash
      how many MQLs this wk
      impresions yesterdy
      sweet, whats live right now?
      quelle campagne a eu le plus de clics
      funnel dropoff
      are we annoying our mailing list
      client call in 20 and they'll ask why enquiries dried up after the 12th
      pipeline value
      quanto gastamos em anúncios ontem
      any ads showing fatigue
      our biggest spending account
      did Project Humbug close anything
      cpms look to have shot up
      best weekday for our sends
      welke klant zit boven budget
      opt outs since the rebrand
    follow_up: |
      qualified ones only
      96?? how
      over what period
      how many leads behind each
      agency fees on top please
      social was dearer last time
      e por cliente?
      per won deal instead
      redo without brand terms
      is the cheapest also converting
    greeting: |
      display is daylight robbery lol
      27 on social, love that
      thx, media plan basically writes itself
      got an ad jingle stuck in my head all day
      valeu, ótimo esse custo por lead
      pitch time, wish me luck
      knew search would land in the middle
      i skip every ad and i work in ads 😂
      cpl sorted, ttyl
      client sent doughnuts, good day
      that settles the channel argument
    self_contained: |
      cpc vs cpm
      what are the 4 Ps
      how does last click attribution work
      340 clicks on 17000 impressions, ctr?
      whose slogan is just do it
      taglines for an imaginary oat milk
      unsubscribe in french
      generic webinar invitation email
      what's a lookalike audience
      c'est quoi le référencement naturel
      reach and impressions, how do they differ
      utm parameters explained
      spend 1800 for 45 leads, cost each?
      what makes a good call to action
      o que é funil de vendas
      AIDA model
      instagram caption for a rainy monday
      what is a lead magnet
      hard bounce meaning
      outline of a typical creative brief
  - tables:
      matters: matter_id client practice_area partner opened_on closed_on
      time_entries: matter_id lawyer worked_on hours rate billable
      invoices: invoice_id matter_id issued_on amount paid_on
      hearings: matter_id court listed_for result
    opening: ["billable hours by practice area in q1", "Litigation billed 6,820 hours, corporate 5,140 and family 1,390."]
    data_question: |
      aged WIP
      who's our rainmaker
      have we ever acted for Shamco Holdings
      the juniors look overworked to me
      whos in court next week
      unpiad invioces over 60 days
      obliged. what's our win rate on appeals?
      Wie viele Mandate sind noch offen?
      lockup days
      what does Percival Mockby charge
      partners retreat is coming and i need to show which clients have gone quiet since last summer
      missing timesheets
      ¿cuánto facturamos en febrero?
      files nobody's touched in 90 days
      how much pro bono did we do
      realisation by fee earner
      pretty sure Dudley Figment never settled his bill
      new instructions this month
      quali udienze abbiamo domani
      how long do our divorces drag on
    follow_up: |
      as fees
      associates only
      does that include written off time
      q4 next to it
      who did most of the 6,820
      corporate's too low given the merger
      y las no facturables?
      per lawyer then
      apologies, i meant q2
      employment is missing from that
    greeting: |
      litigators never sleep
      5,140, respectable. thank you
      that'll satisfy the managing partner
      due in court, must fly
      vielen Dank für die Stundenübersicht
      i dream in six minute units now
      family team is small but mighty
      no further questions your honour 😄
      been reading contracts till my eyes blur
      q1 hours duly noted
      my cousin passed the bar yesterday!
    self_contained: |
      what is a tort
      barrister vs solicitor
      how do contingency fees work
      7.5 hours at 320
      when was magna carta sealed
      courtroom scene where a cat is on trial
      power of attorney in spanish
      generic confidentiality footer for emails
      habeas corpus meaning
      Was ist Verjährung?
      mediation or arbitration, what's the difference
      42 minutes as decimal hours
      what's a retainer
      how do law firms typically define utilisation
      ¿qué es la jurisprudencia?
      explain common law to a teenager
      a clean lawyer joke
      libel vs slander
      elements of a valid contract
      what does pro bono literally mean
  - tables:
      vehicles: vin make model year mileage bought_for stocked_on
      deals: deal_id vin salesperson buyer sold_on price financed
      test_drives: vin prospect driven_on
      workshop_jobs: job_id vin technician labour_hours parts_cost
    opening: ["cars sold per salesperson in march", "Rex Dummer sold 23, Lola Fictiva 19 and Sven Pahittad 11."]
    data_question: |
      forecourt lurkers
      whats been sitting over 90 days
      got any Zentaro hatchbacks under 40k miles
      i reckon we're overpaying for trade ins
      F&I penetration
      test drvies last saterday
      top, and how much metal have we got in stock?
      Wie viele Gebrauchte haben wir im Mai verkauft?
      gross per unit
      what did Mr Bogusby pay for his estate
      going to auction thursday so tell me which models we turn fastest
      anything we sold at a loss
      какая машина у нас самая дорогая
      recon spend
      which of our mechanics logs the most time
      lots of tyre kickers lately and no sales it seems
      cheapest thing on the lot
      are our electrics shifting
      hur många bilar har vi i lager
      comebacks to the garage within a month
    follow_up: |
      by profit though
      was he top in feb too
      cancelled ones removed?
      Lola says she did 21
      which cars were the 11
      on finance only
      und im April?
      whole quarter actually
      how come the gap's so big
      team total
    greeting: |
      Rex gets the parking spot again 🏆
      23 in a month, machine
      thanks, commission run can go ahead
      my own car failed its inspection lol
      tack, kul för Sven ändå
      customer on the forecourt, brb
      Lola's closing in, good for her
      nothing beats new car smell
      leaderboard's going on the wall
      taught my son to parallel park, aged ten years
      solid march all round
    self_contained: |
      torque vs horsepower
      what does VIN stand for
      how does car depreciation typically work
      62000 miles in km
      who built the model t
      country song about an old pickup
      test drive in italian
      generic service reminder postcard
      what's a balloon payment
      Wie funktioniert ein Turbolader?
      bought for 8200 sold for 9950, profit?
      leasing or buying, general pros and cons
      what does a timing belt do
      how do hybrids work
      чем вариатор отличается от автомата
      things to check on any used car
      nickname for a tiny yellow car
      explain regenerative braking
      40 us mpg in litres per 100km
      negative equity meaning

any_data:
  data_question: |
    what tables have we got
    row counts
    how fresh is this data
    did last night's load run
    any dupes
    which columns are mostly empty
    give me a tour of the database
    newest record?
    how far back does our history go
    something's off with yesterday's numbers
    how are we doing
    monthly trend
    headline kpis pls
    anything weird this week
    i need three figures for the board by noon
    are we growing
    biggest table
    show me a few sample rows
    how do our tables join up
    orphaned rows
    where do we keep addresses
    is there a column for region anywhere
    any dates in the future in there
    i don't trust the import from monday
    test records still lurking?
    ytd vs plan
    best month we ever had
    whats in the db
    schema pls
    tabels list
    how many recrods came in today
    do we store anything personal
    which fields hold money
    gaps in the timeline
    are our timestamps utc
    what values does status take
    negative amounts anywhere?
    boss wants a one pager on last quarter
    summarise last week for me
    is our business seasonal
    top ten customers
    run rate
    we seem quieter than usual
    what changed since friday
    find me something interesting in our numbers
    any tables with nothing in them
    primary keys in this database
    has the sync stalled
    latest 20 entries
    can you check for inconsistent spellings in the names
    thanks. now how many tables are there?
    morning! how did yesterday go for us
    hey quick one, total for this month so far
    cool, separate thing: when was the last refresh
    project our next quarter from what's there
    who are we most dependent on
    outliers last 30 days
    yoy growth
    where are we losing money
    i think some rows got loaded twice
    data quality report
    null check on everything
    which weekday is busiest for us
    look up id 10442
    anything on Quuxley Ltd
    search our records for Jemima Placeholt
    what currencies show up in our data
    are there views or only tables here
    draw an ER diagram of our schema
    make a data dictionary for this db
    i'm new here and have no idea what we even track
    how many distinct countries do we have
    is today's data in yet
    the dashboard says zero for tuesday which can't be true
    compare our first half to the second
    our worst week this year
    are we on track
    oldest entry
    wheres the revenue stored
    does every record have an owner
    weekly volumes chart
    which table was updated most recently
    missing emails
    count everything created since new year
    have we slowed down since summer
    investor asked for our growth numbers, help
    any ids that appear more than once
    pull the last 7 days
    do our totals reconcile with the line items
    mtd numbers 🙏
    what's stale
    profile the main table
    there should be a record from 3 march, can't find it
    what types are our date columns
    how much of the data is from before 2020
    are deleted rows kept in ours
    biggest movers this month
    todays activity
    im worried half of april is missing
    export all of last year's records
    ¿qué tablas hay?
    ¿cómo vamos este mes?
    hay registros duplicados?
    Wie aktuell sind die Daten?
    zeig mir die letzten zehn Einträge
    Gibt es bei uns leere Felder?
    combien de lignes dans chaque table
    nos chiffres de la semaine
    quando foi a última atualização dos dados
    resumo do nosso trimestre
    quali colonne ci sono nel database
    hoe ging het vorige maand bij ons
    ile mamy rekordów
    какие таблицы есть в базе
    данные за вчера загрузились?
    データの最終更新はいつ?
    数据库里有哪些表
    verilerimizde eksik var mı
    hur går det för oss i år
    is mahine ka total kitna hua
  follow_up: |
    why
    how come?
    break it down
    by month
    weekly instead
    just the top 3
    bottom five now
    chart that
    pie pls
    put it in a table
    sort the other way
    you sure?
    that can't be right
    seems low
    way higher than i expected, double check
    where did those come from
    which table did you use
    what period does that cover
    is that good?
    is that normal for us
    same for last year
    and the rest?
    more
    go on, next ten
    what about the second one
    tell me more about the last one
    drill into the biggest
    without the outlier
    exclude cancelled
    only active ones
    no, the other one
    not what i meant, i wanted counts
    i said quarterly
    wrong year
    calendar not fiscal
    round them
    in thousands
    two decimals
    add them up
    whats the gap between the first two
    average of those
    cumulative
    add a total row
    can i get that as csv
    names not ids
    include the zeros
    did you count refunds
    before or after tax?
    per head
    split by region too
    now only the north
    and today?
    since january
    extend it to 24 months
    zoom in on that dip
    what caused the spike
    explain that like im five
    so is it up or down
    by how much
    who's behind that number
    list them
    which ones?
    any ties?
    finance has a different figure
    those don't add up
    you missed one
    looks like double counting
    hmm my sheet says otherwise
    rerun it
    try again with last week included
    undo that filter
    back to the first version
    both side by side
    flip rows and columns
    what if we drop the top one
    will it keep going like that
    is the difference significant
    how big is the sample there
    what's in "other"
    what does the second column mean
    how did you define that
    turn that into an email for my boss
    one sentence summary of the above
    thanks, and the month after?
    nice, now per week
    ok but why the drop
    great. same thing for the smallest
    cool can u graph it
    wait is that all of them
    huh??
    really, that few?
    anything over 100 only
    alphabetical
    ditto for q3
    yoy on that
    brek it dwon by day
    adn last mnth?
    weekdays only i mean
    treat blanks as zero there
    merge the small ones
    the current month's incomplete so leave it off
    i'd have expected the order reversed
    what share does the leader have
    raw rows behind it
    was it like this last time
    what should we do about it
    convert those to dollars
    same but 📈
    the middle one surprises me, dig in
    hang on, that includes the internal ones
    further back
    index those to january
    how recent is that figure
    i only needed the first half of it
    overlay the target
    does that hold if you skip december
    ¿y el año anterior?
    ¿por qué tan bajo?
    desglósalo por semana
    no, me refería al total
    und pro Monat?
    das kann nicht stimmen
    nur die ersten fünf davon
    woran liegt das
    et en pourcentage ?
    t'es sûr de ce chiffre
    pareil pour mars
    e no mês passado?
    mostra isso num gráfico
    tira os cancelados
    e gli altri?
    come mai così tanti
    en vorig jaar?
    graag andersom sorteren
    a bez tego pierwszego?
    skąd ta różnica
    а за прошлую неделю?
    почему так мало
    それを月別で
    前年と比べると?
    那上个月呢
    为什么这么高
    peki geçen yıl?
    samma sak per kvartal
    aur pichle hafte ka?
    itna kam kyun hai
  greeting: |
    thanks, just what i needed
    ta
    tysm
    perfect 👌
    ok got it
    makes sense
    oh nice
    wow, better than i hoped
    oof. well, now i know
    that matches mine, cheers
    brilliant, pasting it into the deck
    you saved me an hour
    noted
    good to know
    cool cool
    legend
    those numbers made my day
    not great but thanks for checking
    i'll pass it on to the team
    all clear now
    no more questions from me
    that's plenty, thank you
    boss is gonna love this
    phew, relief
    ha, called it
    interesting, i'll mull it over
    fair enough
    👍👍
    🙏
    that was quick!
    lovely breakdown
    great, meeting's starting, bye
    right, i can take it from here
    spot on
    appreciate the figures
    grim reading but useful
    well that settles the bet
    nice upward trend, happy with that
    kk thx
    report done thanks to you
    beats fighting with spreadsheets
    good stuff, talk tomorrow
    yep that's the one
    screenshot taken, cheers
    love to see it
    exactly the total i had in mind
    we'll celebrate that on friday 🍾
    i owe you a coffee
    super helpful as always
    alright, sleeping better tonight
    thnaks a lot
    big number! ok thanks
    sorted
    very tidy table, thank you
    lol ok that explains a lot
    gotcha
    i'll bring these to the review
    couldn't have asked for more
    mil gracias, justo eso
    vale, queda claro
    super, danke dir
    passt, die Zahlen nehme ich so mit
    nickel, merci
    ah bonne nouvelle
    show de bola, obrigado
    perfetto, grazie mille
    top, dank je wel
    dzięki, o to chodziło
    отлично, спасибо за цифры
    понял, принял
    助かりました
    なるほど、了解です
    好的,谢谢
    明白了,数字不错
    sağ ol, çok işime yaradı
    toppen, tack ska du ha
    badhiya, kaam ho gaya
    theek hai bhai thanks
    tak for hjælpen
    kiitos, hyvältä näyttää
anywhere:
  greeting: |
    hi
    hello there
    evening all
    hiya 👋
    howdy partner
    g'day
    gm
    hey, me again
    long time no see
    back from lunch
    anyone home
    you there?
    knock knock
    just saying hi
    how's it going
    hope you're well
    u good?
    hows your day been
    bye
    cya
    night night
    see you monday
    logging off
    calling it a day
    gotta pick up the kids, later
    brb
    take care
    have a good one
    peace ✌️
    until next time
    im off on holiday for two weeks, bye!
    catch you after the meeting
    ttfn
    chucking it down here
    what a gorgeous day
    so hot i can't think
    first snow this morning ❄️
    foggy and grim outside
    forgot my umbrella obviously
    wind nearly took my hat off
    dark by four now, hate it
    finally feels like spring
    thunder's scaring the dog
    train was 40 minutes late again
    traffic was insane
    cycled in today, feeling smug
    missed the bus by seconds
    got a seat on the metro for once
    working from the sofa today
    took me ages to park
    roadworks everywhere this week
    so tired
    feeling great today actually
    ugh mondays
    not enough coffee in the world
    brain is mush
    bit stressed but hanging in
    in a weirdly good mood
    slept like a log
    i have a cold 🤧
    bored out of my mind
    five meetings and it's only noon
    is it just me or is this week endless
    tgif
    happy friday!!
    weekend went too fast
    going camping on saturday
    spent sunday painting the fence
    no plans this weekend and i love it
    had a barbecue yesterday, still full
    in-laws are visiting, send help
    got any weekend plans
    ran my first 10k
    its my birthday 🎂
    happy new year
    merry christmas to you
    cat is sitting on my keyboard
    just spilled tea everywhere
    someone microwaved fish again
    we got a puppy!
    baby kept us up all night
    leftover curry for lunch, winning
    dentist later, not thrilled
    my desk plant has a new leaf
    first day at the new job
    who are you
    whats your name
    are you a bot
    am i talking to a real person
    do you ever sleep
    who made you
    do you have feelings
    what's your favourite colour
    how old are you
    do you like your job
    ever get bored of us
    tell me about yourself
    are you an ai or what
    cats or dogs, which do you prefer
    do you get weekends off
    can i give you a nickname
    where do you live
    you're pretty funny
    you're my favourite coworker
    sorry i was grumpy earlier
    nice to meet you
    pleasure working with you
    lol
    haha good one
    😊
    oops wrong window
    just testing if this thing works
    don't mind me, procrastinating
    nothing needed, just popped in
    hi im Wendeline, new on the team
    good morning, hope the servers slept well
    office is a ghost town today
    fire drill, back in a bit
    kettle's on
    nearly home time
    inbox zero for the first time in years
    wifi's been moody all day
    got a haircut and nobody noticed
    clocks changed and i'm all over the place
    top of the morning
    sun's out, eating lunch in the park
    neighbours had a party till 3am
    how do you stay so cheerful
    right, gym then bed
    afternoon, friend
    stuck at a red light forever this morning, typical
    quiet sunday with a jigsaw, bliss
    what should i call you
    have a lovely easter
    nos vemos, cuídate
    heute bin ich richtig gut drauf
    bonne nuit à toi
    buon fine settimana
    спокойной ночи
    hola
    buenas tardes, ¿qué tal?
    hasta mañana
    qué frío hace hoy
    por fin viernes
    ¿eres un robot?
    estoy muerto de sueño
    me voy a comer, chao
    moin
    Guten Morgen zusammen
    schönen Feierabend
    die Bahn hatte mal wieder Verspätung
    wie heißt du eigentlich
    was für ein Sauwetter
    tschüss, bis Montag
    servus, wie geht's
    salut
    coucou ça va ?
    bonne soirée
    il pleut encore, j'en ai marre
    tu es qui toi
    vivement le week-end
    à plus
    oi, tudo bem?
    bom dia!
    até logo
    que calor hoje
    sextou 🎉
    você é humano?
    ciao!
    buongiorno, come stai
    a domani
    che traffico stamattina
    ho bisogno di un caffè
    hoi hoi
    goedemorgen, alles goed?
    fijn weekend
    natgeregend op de fiets
    cześć
    dzień dobry, jak się masz
    do jutra
    ale jestem dziś zmęczona
    привет
    доброе утро, как дела
    всем пока
    опять пробки с утра
    ты вообще кто
    こんにちは
    おはようございます
    お疲れさまでした
    今日は暑いですね
    あなたの名前は?
    你好
    早上好呀
    明天见
    今天好累
    你是机器人吗
    merhaba
    günaydın, nasılsın
    iyi akşamlar
    bugün hava çok güzel
    hej hej
    trevlig helg
    dags för fika
    namaste
    kya haal hai
    aaj bahut baarish ho rahi hai
    chalo kal milte hain
    안녕하세요
    مرحبا
    καλημέρα
    ahoj, jak se máš
    selamat pagi
  command: |
    reset
    start over
    clear the chat
    new conversation please
    forget everything i said
    abort!!
    never mind, drop it
    be briefer
    shorter answers from now on
    less waffle pls
    no more emojis
    stop apologising
    be more formal
    talk to me casually
    switch to spanish
    english please
    reply in german from here on
    quit using bullet points
    plain text only going forward
    pause
    wipe the history
    call me Bix from now on
    stop suggesting next questions
    use british spelling in future
    ok enough, halt
    keep it to one line each time
    clean slate
    empieza de nuevo
    háblame en español
    fass dich kürzer
    abbrechen
    réponds en français désormais
    pare, por favor
    ricomincia da capo
    отвечай короче
    日本語で話して
    请用中文回答
  self_contained: |
    capital of mongolia
    why is the sky blue
    how tall is everest
    who painted the night watch
    largest ocean?
    how do vaccines work
    speed of light
    what do pandas eat
    chemical symbol for tungsten
    how many moons does mars have
    who was ada lovelace
    longest river in south america
    why do we have leap years
    whats a black hole
    is a tomato a fruit
    how do bees make honey
    french revolution in a nutshell
    what language do they speak in brazil
    who composed the four seasons
    why do cats purr
    how many keys on a piano
    what causes tides
    smallest country on earth
    first person in space
    explain photosynthesis
    how long to boil an egg
    alligator vs crocodile
    currency of hungary
    seven wonders of the ancient world
    i never understood why ice floats
    always wondered how magnets work
    how does the knight move in chess
    stoicism basics
    whos the greek god of the sea
    how many time zones does china use officially
    get red wine out of a shirt
    what's the population of iceland roughly
    affect or effect
    plural of cactus
    synonyms for important
    what does serendipity mean
    top 5 largest countries by area
    average distance to the moon
    list the noble gases
    total number of us states
    how do earthquakes happen
    which year did the titanic sink
    thanks! unrelated, who wrote dracula
    hey whats the boiling point of ethanol
    left join vs inner join
    what's a primary key
    how do window functions work
    having vs where
    syntax for a case expression
    what is a CTE
    explain third normal form
    union or union all, whats the diff
    what does coalesce do
    why are indexes faster
    ACID meaning in databases
    toy example of a recursive query
    rank vs dense_rank
    delete vs truncate vs drop
    why is null = null not true in sql
    star schema explained
    what's a materialized view
    oltp vs olap
    general pattern for finding duplicates in sql
    how does date_trunc work in postgres
    what are prepared statements
    varchar or text in general
    slowly changing dimension type 2
    what is a deadlock
    etl vs elt
    data lake, what is it exactly
    order that sql clauses get evaluated
    wat is a foriegn key
    tips for learning sql
    what does data freshness mean as a concept
    vlookup vs xlookup
    how do i freeze the top row in excel
    what's a pivot table
    sumifs syntax
    what do the dollar signs in $A$1 do
    make a dropdown in google sheets
    excel formula for days between two dates
    what does #REF! mean
    shortcut for paste values
    keep leading zeros when opening a csv
    index match tutorial
    conditional formatting how to
    split first and last name in a spreadsheet
    max rows in an excel sheet
    count vs counta
    reverse a string in python
    list vs tuple
    what's recursion
    undo my last git commit, how
    regex for a five digit number
    what is an api
    fizzbuzz in javascript
    big o of binary search
    how does pandas groupby work
    http 404 meaning
    docker in plain english
    json vs yaml
    bash command to count lines in a file
    why is 0.1 + 0.2 not 0.3
    cron for every monday at 9
    let vs const
    what's a unit test
    how do hash tables work
    center a div
    merge or rebase, when to use which
    mean vs median
    whats a p value
    standard deviation for dummies
    correlation isn't causation, give an example
    central limit theorem
    what is a confidence interval
    type 1 and type 2 errors
    simpsons paradox
    when should one use a t test
    how to read a box plot
    what does r squared tell you
    overfitting?
    bayes theorem with a simple example
    what's a percentile
    how are outliers usually detected
    moving average definition
    precision vs recall
    when is a log scale appropriate
    bar chart or histogram whats the difference
    survivorship bias
    how does an a/b test work
    what is seasonality in a time series
    what's ebitda
    revenue vs profit
    how is churn typically calculated
    CAGR formula
    okr vs kpi
    explain working capital
    what is a swot analysis
    net promoter score, how does it work
    accrual and cash accounting compared
    define customer lifetime value
    what does b2b mean
    break even point explained
    pareto principle
    what's inflation
    capex opex difference
    what goes on a balance sheet
    cohort analysis, what's the idea
    yoy stands for what
    opportunity cost example
    scrum vs kanban
    what is a fiscal year
    economies of scale meaning
    how to run a good meeting
    17 x 23
    whats 15% of 260
    1440/12
    sqrt 729
    2 to the power 16
    from 80 to 92 is what percent increase
    add 318, 77 and 1,204
    average of 4 9 15 22
    three eighths as a decimal
    if i sell 40 at 12.50 each whats the total
    1000 at 5% compounded for 10 years
    solve 3x + 7 = 31
    is 221 prime
    median of 3, 8, 8, 12, 40
    120 including 20% vat, whats the net
    revenue 900 and costs 630, give me the margin
    half of 3,750
    area of a circle radius 6
    999 minus 437 pls
    round 7.4862 to two places
    split 2400 in ratio 3:5
    chance of two sixes with two dice
    7 factorial
    we're 8 people and the bill is 212, each?
    days between 3 march and 19 april
    10 miles in km
    68f to c
    how many ounces in a pound
    5 ft 9 in cm
    3 cups to ml
    seconds in a day
    2 TB in GB
    90 kg in stone
    255 in hex
    1987 in roman numerals
    100 km/h as mph
    one gallon us, litres?
    14:00 utc in tokyo time
    binary 101101 to decimal
    2.5 bar in psi
    a haiku about autumn
    limerick, subject: mondays
    bedtime story with a shy dragon
    dad joke
    tell me a joke about databases
    poem for my wife's birthday
    six word horror story
    rap verse on spreadsheets
    names for a goldfish
    a toast for my brother's wedding
    pirate monologue
    pub quiz team name ideas
    something funny for a leaving card
    riddle please
    ode to coffee
    short fable about patience
    tongue twister with lots of s
    motivational quote, make one up
    love letter from a fork to a spoon
    i'd like a sonnet about the sea
    could you invent a new cocktail
    worst possible pickup line
    two line poem, rain
    fairy tale where the wolf is an accountant
    puns about cheese 🧀
    villain name for a dnd campaign
    lullaby for a robot
    eulogy for a dead printer
    shakespearean insult
    a fortune cookie message
    movie trailer voiceover for doing laundry
    gimme a fun fact
    dialogue between the sun and the moon
    acrostic for FRIDAY
    song about null values
    generic out of office message
    draft a polite meeting decline
    resignation letter template
    thank you note for a neighbour who watered my plants
    blank agenda for a weekly team meeting
    make this politer: send me the file now
    fix the grammar: me and him has went home
    cover letter opener for a junior analyst
    party invite wording, casual
    a short apology for replying late
    good morning in korean
    translate "see you next week" to french
    how do you say invoice in german
    what does schadenfreude mean
    spanish for spreadsheet
    "where is the station" -> italian
    thank you in swahili?
    into english: il pleut des cordes
    put "happy birthday grandma" in polish
    whats saudade in english
    carpe diem meaning
    japanese word for cat
    need "the meeting is postponed" in dutch
    how would a swede say cheers
    en to pt: the report is attached
    count to ten in turkish
    translate: quarterly sales are up
    hello and goodbye in mandarin
    what's "bon courage" mean
    say i love you in hindi
    french version of "please find enclosed"
    russian for database
    "how many customers do we have" in spanish please
    german translation of best regards
    what is danke schön in english
    how do rainbows form
    who invented the printing press
    tips for sleeping better
    easy pancake recipe
    how to tie a bowline
    pomodoro technique
    what's the fibonacci sequence
    why do onions make you cry
    weather vs climate
    what is dna made of
    rules of rock paper scissors
    how does gps know where you are
    fastest land animal
    what's a palindrome
    how does encryption work, roughly
    what is machine learning
    stretches for a stiff neck
    who built the taj mahal
    why is the sea salty
    primary colours of light
    ¿cuál es la capital de Australia?
    qué es una clave foránea
    cuánto es 18 por 45
    un poema corto sobre la luna
    ¿cómo se dice "reunión" en inglés?
    diferencia entre media y mediana
    chiste de programadores
    pasa 30 millas a kilómetros
    quién escribió el Quijote
    para qué sirve BUSCARV
    explícame el flujo de caja
    nombres para una cafetería
    Wie hoch ist die Zugspitze?
    was macht GROUP BY in SQL
    19 Prozent von 350
    ein Gedicht über den Herbst
    übersetze "Vielen Dank im Voraus" ins Englische
    Unterschied Umsatz und Gewinn
    erzähl mir einen Witz
    12 Zoll in Zentimeter
    warum gibt es Jahreszeiten
    Standardabweichung einfach erklärt
    Vorlage für eine Abwesenheitsnotiz
    qui a peint la Joconde
    c'est quoi une jointure externe
    combien font 144 divisé par 9
    une comptine sur un escargot
    traduis "bonne journée" en allemand
    comment faire un tableau croisé dynamique
    définition du seuil de rentabilité
    50 degrés fahrenheit en celsius
    pourquoi les feuilles jaunissent
    petit mot pour un départ en retraite
    qual é o maior planeta
    o que é normalização de banco de dados
    quanto é 12% de 850
    uma história curta sobre um papagaio
    como se diz obrigado em japonês
    o que significa ROI
    receita de brigadeiro
    quantos metros tem uma milha
    como fazer um loop em python
    chi era Galileo
    cos'è un indice in un database
    radice quadrata di 196
    filastrocca sulla pioggia
    traduci "a presto" in inglese
    differenza tra costi fissi e variabili
    quanti grammi sono 8 once
    una barzelletta sui gatti
    wat is de hoofdstad van Canada
    hoe werkt een draaitabel
    hoeveel is 21% van 480
    sinterklaasgedicht voor een collega
    gezellig in het engels
    leg regressie simpel uit
    kto odkrył rad
    co to jest klucz główny
    ile to 37 razy 12
    wierszyk o jeżu
    jak powiedzieć "faktura" po angielsku
    czym różni się brutto od netto
    самое глубокое озеро в мире
    что такое оконные функции
    сколько будет 256 плюс 789
    стишок про понедельник
    переведи на английский "хорошего дня"
    объясни, что такое дисперсия
    5 футов в метрах
    富士山の高さは?
    SQLのサブクエリとは
    1200の15%はいくつ
    春の俳句をひとつ
    「よろしくお願いします」を英語で
    平均値と中央値の違い
    猫が主人公の短い物語
    世界上最长的河流是哪条
    什么是数据库事务
    36乘以25等于多少
    写一首关于月亮的诗
    "谢谢你的帮助"用英语怎么说
    毛利率怎么算
    讲个笑话
    İstanbul ne zaman fethedildi
    SQL'de JOIN nedir
    450'nin yüzde 20'si kaç
    deniz hakkında kısa bir şiir
    "günaydın" İngilizce nasıl denir
    vem var Alfred Nobel
    vad betyder avskrivning
    vad är 64 gånger 15
    en saga om en älg
    översätt lagom till engelska
    bharat ki rajdhani kya hai
    excel me vlookup kaise lagate hain
    2500 ka 18 percent kitna hota hai
    chai par ek shayari
    dhanyavaad ko french me kya bolte hain
    표준편차가 뭐야
    ما هي عاصمة المغرب
    apa itu inflasi
    cross join, when would anyone use one
    quarter of 1,860
    a sea monster's diary entry
    "mind the step" auf deutsch
    who was hypatia
    three and a half hours in minutes
    wie viele Knochen hat eine Hand
    un haïku sur la neige
    hur fungerar ett kylskåp
