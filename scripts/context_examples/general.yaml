# Model-labelled training examples for train_context.py: a language model wrote and labelled every line.
# Under a query type, each line is one query. Tests keep their own cases.

# Queries about a catalog. `opening` is an exchange that the follow-ups come after.
catalogs:
  - tables:
      orders: order_id customer_id status ordered_on total_amount discount
      customers: customer_id name segment country city
      products: product_id title category unit_price stock
      invoices: invoice_id order_id amount currency due_date paid
    opening: [Show the total amount of orders by month, "SELECT month, sum(total_amount) FROM orders GROUP BY month"]
    data_question: |
      what was revenue last quarter
      how much did we sell in portugal
      who are our biggest buyers
      what did Harbor Supplies order in may
      is the oak desk in stock
      how much does the blue kettle cost
      top 10 products by sales
      sales by region
      which invoices are overdue
      can i trust invoices.amount
      how reliable is the discount column
      what tables are there
      describe the customers table
      how do orders join to customers
      are there duplicates in products
      what is wrong with the data
      which columns have missing values
      is this data ready for the board report
      what currency are the invoices in
      give me the average basket size
      how many were cancelled in march
      write a query for unpaid invoices by country
      make a list of customers without an order
      thanks! now how many orders shipped late
      hello, could you tell me our total sales for 2023
      what is 5% of last year's revenue
      where is Brightway Ltd based
      what went out to dublin last month
      what did Nordic Timber buy this year
      how did lyon do last quarter
      anything from Alvarez yesterday
      what happened in texas in q2
      how is the Aurora lamp doing this week
      wie viele bestellungen gab es im märz
      quel est le montant total des factures
      cuántos clientes tenemos en madrid
      qual foi a receita do ano passado
      quanti ordini sono stati annullati
      hoeveel klanten hebben we
      上个月的销售额是多少
      先月の注文は何件ですか
      сколько заказов было в январе
    follow_up: |
      and by country
      what about last year
      only the paid ones
      break that down by segment
      same for invoices
      now in euros
      why is june so low
      exclude cancelled
      and for 2022
      top five only
      sort it the other way
      is that before or after discounts
      per week instead
      compare with the year before
      und im letzten jahr
      et pour la france
      y por país
      thanks, and what about refunds
      ok now just spain
    greeting: |
      thanks, those order totals are just what i needed
      great, thank you for the monthly amounts
      perfect, the orders by month look right
      thanks for the sales breakdown
      cheers, i will send the invoice numbers to finance
      nice, that helps with the customer review
  - tables:
      flights: flight_no airline origin destination departs_at delay_minutes
      airports: code airport_name city country
      aircraft: tail_number model seats year_built
    opening: [Which airlines fly out of Denver, "SELECT DISTINCT airline FROM flights WHERE origin = 'DEN'"]
    data_question: |
      how many flights land in aberdeen
      which airline flies from oslo to rome
      what is the code of heathrow
      what country is skyjet from
      how many seats does the a320 have
      list the airports with no departures
      which city has the most arrivals
      find the oldest plane
      what is the abbreviation of northwind air
      when does flight 212 leave
    follow_up: |
      how many is that
      which has the fewest
      also give the destinations
      now the ones arriving there
      order by delay
      what are their names
      keep only the top three
      and from boston
    greeting: |
      thanks for the list of airlines
      good, that covers the denver flights, thank you
  - tables:
      employees: employee_id first_name last_name hire_date salary department_id manager_id
      departments: department_id department_name location budget
    opening: [List everyone in the finance department, "There are 14 employees in Finance."]
    data_question: |
      who reports to the head of marketing
      what does the lead engineer earn
      how many people work in lisbon
      who was hired most recently
      what is our headcount
      where is the legal team located
      average pay by team
      who earns more than their manager
      which staff joined before 2015
      tell me the surname of the best paid person
    follow_up: |
      who is the youngest
      include their salaries
      what is the average
      how about engineering
      remove the managers
      who manages them
      count them
      show the full details
    greeting: |
      thank you, i have the finance employees now
  - tables:
      cars: car_id maker model horsepower weight cylinders mpg year
      makers: maker_id full_name country continent
      tv_series: series_id title channel rating air_date director
      matches: match_id winner loser tournament minutes year
      players: player_id first_name last_name hand birth_date country_code
    opening: [What is the horsepower of each car, "SELECT model, horsepower FROM cars"]
    data_question: |
      how heavy is the volvo
      which european countries have at least three manufacturers
      what is the fastest model with four cylinders
      which channel shows the series called night harbour
      who won the most matches at the australian open
      how many left handed winners are there
      what is the rating of the episode named a quiet morning
      which cartoons were directed by the same person
      what is the birth date of the youngest player
      how many were built in 1974
      what model gets the best mileage
      name the makers from japan
    follow_up: |
      which is the greatest
      what about the lightest
      for those made after 1980
      who makes it
      just the distinct values
      please list the top 3
      how many are above average
  - tables:
      states: state_name capital population area density
      rivers: river_name length traverses
      mountains: mountain_name altitude state_name
      nations: code name region gdp head_of_government currency
    opening: [Which states have more than ten million people, "SELECT state_name FROM states WHERE population > 1e7"]
    data_question: |
      what is the population of ohio
      which rivers run through texas
      what is the area of alaska
      how many people live in the smallest state
      what is the total gdp of the caribbean
      what region is peru in and what is its gdp
      what is the average altitude of the mountains in colorado
      how many nations are in each region
    follow_up: |
      what are their capitals
      which is largest by area
      and under one million
  - tables:
      patients: patient_id age sex diagnosis admitted_on ward
      readings: sensor_id taken_at temperature_c humidity
      tickets: ticket_id account priority opened_at resolved_at agent
      students: student_id name major gpa advisor
      pets: pet_id pet_type pet_age weight owner_id
    opening: [How many tickets were opened this week, "312 tickets were opened."]
    data_question: |
      how many people were admitted with pneumonia
      how warm was it in the cold room on monday
      are any sensors broken
      what is our median time to resolve
      which accounts complain the most
      who has both a cat and a dog
      how heavy is the youngest dog
      how many study biology
      who advises the most students
      did humidity go up in august
    follow_up: |
      how many are still open
      by priority please
      is that more than usual
      and the week before
      who handled most of them
    greeting: |
      thanks, good to know about the tickets
      got it, 312 tickets, thanks a lot
  - tables:
      entities: entity_id name categories
      reviews: review_id entity_id text date stars
      verdicts: policy_id entity_id verdict score
    opening: [Which restaurants are High Risk for allergies, "Three are High Risk under G1_allergy_V2."]
    policy_question: |
      why is the copper pot critical risk
      why is this restaurant high risk
      is luna trattoria safe for a nut allergy
      what verdict did the noodle bar get
      is the red fox inn safe for coeliacs
      would casa marina be safe for a child with an egg allergy
      how was the old mill rated for service
      why is saffron house not recommended for groups
      explain the verdict for e17
      which places are recommended for a date
      what does the allergy policy say
      how does v2 differ from v3
      how many points is a severe incident worth
      what counts as a firsthand account
      which policies do we have
      what is the threshold for critical risk
      why was the harbour grill rated poor value
      are any verdicts fragile
      what evidence is behind the hygiene rating
      how are old reviews weighted
      what would change this verdict
      show me G3_price_worth_V1
      warum ist dieses restaurant als kritisch eingestuft
      pourquoi ce restaurant est-il à haut risque
    follow_up: |
      why
      why the second one
      and under v3
      what did the reviews say
      which is worst
    greeting: |
      thanks for explaining the verdict
      ok the allergy policy makes sense now, thanks
  - tables:
      territories: territory_id name continent surface population regime leader independence_year
      towns: town_id name territory_id inhabitants
      spoken_languages: territory_id language is_official share
    opening: [List the territories in Oceania, "SELECT name FROM territories WHERE continent = 'Oceania'"]
    data_question: |
      which countries have french as an official language
      how many languages are spoken in each country
      what share of people speak spanish in belize
      which continent is tuvalu on
      how many nations became independent after 1960
      what is the combined population of the monarchies in europe
      which african countries are smaller than every asian one
      what is the most populous city where arabic is spoken
      who is the leader of the country with the fewest inhabitants
      what languages are official in more than five countries
      how many kinds of regime are there in south america
      name the places that speak both german and italian
    follow_up: |
      which are republics
      leave out the islands
      drop the repeats
  - tables:
      artists: artist_id name country age genre
      albums: album_id artist_id title released copies_sold
      films: film_id title director studio gross year
      teams: team_id name city coach founded championships
      athletes: athlete_id name team_id position height goals college
    opening: [Show all the albums and their artists, "SELECT title, name FROM albums JOIN artists USING (artist_id)"]
    data_question: |
      which singers from france are older than 40
      who released the best selling album
      what genre does Mara Quinn play
      which bands have no album
      who directed more than two movies
      what did the film Paper Lanterns gross
      which studio made the most films after 2010
      who coaches the team with the most championships
      what college did the tallest player go to
      where are the teams founded before 1950 based
      what position does Okafor play
      how many players scored over 20 goals and are under 25
      which actors appear in both comedies and dramas
      in which years were 3 or more records released
    follow_up: |
      without duplicates
      limit to ten rows
      add the year
      alphabetically

# Conversations about documents, and what may come next in them.
conversations:
  - turns: [Who founded the band, The guitarist started it with two school friends in 1971., What was their first record, A live album that sold poorly.]
    follow_up: |
      did they tour
      who produced it
      what came next
      were there any singles
      any awards
      what did the critics say
      why did the drummer leave
      when was the album released
      what else is interesting
      how did the group end
      was the second record a success
      what songs were on the album
      who replaced the singer
      what happened in 1975
    greeting: |
      thanks, i never knew that about the band
  - turns: [Where did the senator grow up, On a farm outside a small mining town., Did she go to college, She studied law and graduated in 1958.]
    follow_up: |
      who were her parents
      was she married
      what was the first job
      any children
      who won the election
      what year
      how long did the campaign last
      what was the outcome
      where
      did anyone oppose the bill
      what was the reaction
      anything else of note
      which party
      how did the career begin
  - turns: [How did the striker do in his first season, He scored 19 goals before a knee injury.]
    follow_up: |
      what team was next
      how bad was the injury
      who was the coach
      what was the final score
      did the club win the league
      when did he retire
      other records
  - turns: [How do I create a storage bucket, What regions can I choose]
    follow_up: |
      pricing
      access keys
      encryption at rest
      is there a free tier
      i get a 403 error
      no, i meant from the command line
      what are the limits
      lifecycle rules
      that did not work
      any alternatives
    document_question: |
      how do i restore a deleted object
      what is a service credential
      can i move a bucket to another account
      what is the difference between cold and standard storage
      how do i set up a load balancer
      does the sdk support retries
      what is a container registry
    greeting: |
      thanks, the bucket is created now
  - turns: [Should I pay off my mortgage early or invest, What about index funds]
    follow_up: |
      taxes
      and bonds
      is it risky
      i am 45 years old
      dividends
      i mean for retirement
      pros and cons
      which is better
      i have some credit card debt too
    document_question: |
      what is an expense ratio
      how are capital gains taxed
      how much should i keep in an emergency fund
      what is the difference between an etf and a mutual fund
      can i deduct the interest on a loan
      how do stock options work
  - turns: [How do I renew my driving licence, What documents do I need]
    follow_up: |
      fees
      can i do it online
      what if mine is expired
      how long does the process take
      my address changed
      motorcycles
      office hours
      are you sure
      i lost my passport
    document_question: |
      do i need an eye test
      where do i register a used vehicle
      who qualifies for a disabled parking permit
      how can i appeal a parking ticket
      what benefits are there for seniors
    greeting: |
      great, i will bring those documents, thanks
  - turns: [What should be in a wildfire emergency kit, How much water per person]
    follow_up: |
      pets
      evacuation routes
      what about floods
      smoke and asthma
      i live in an apartment
      that sounds scary
      for how many days
      more details please
    document_question: |
      what causes wildfires to spread
      how do i prepare my house for a hurricane
      where can i find a shelter
  - turns: [What does the rover look for on Mars, It searches old lake beds for signs of microbes.]
    follow_up: |
      instruments
      when did the mission launch
      was anything found
      water ice
      how much did the project cost
    document_question: |
      how are rock samples returned to earth
      is there oxygen in the martian atmosphere
      tell me about the next planetary mission
  - turns: [When did the western Roman empire fall, "In 476, when the last emperor was deposed."]
    follow_up: |
      causes
      who deposed him
      the eastern half
      what replaced the empire
    document_question: |
      who was the first emperor of rome
      how big was the roman army
      what language did the byzantines speak

# Queries whose type is the same beside any catalog and after any conversation.
anywhere:
  follow_up: |
    can you elaborate on that
    tell me more
    what did we talk about earlier
    what did we say about the budget
    remind me what you said before
    summarize our conversation so far
    go back to my first question
    what was the number you gave me earlier
    you mentioned a second option, what was it
    as we discussed, which one should i pick
    explain your last answer
    what do you mean by that
    give me an example of that
    what did i ask you about neural networks
    could you expand on the previous point
    continue
    what did you say about vienna
    did you mention napoleon before
    what did you tell me about the moon landing
    you said something about portugal, repeat it
    who was the painter we talked about
    what did we decide about toyota
    which river did i ask about earlier
    when we discussed hamlet, what was your view
    where did that figure come from
    kannst du das genauer erklären
    peux-tu en dire plus
    de qué hablamos antes
  assumption_question: |
    what did you assume
    which assumptions did you make
    what assumptions were behind that number
    did you assume euros
    why did you skip the nulls
    how did you treat missing values
    did you include cancelled orders
    what caveats apply to the last answer
    how confident are you in that result
    why did you refuse my query
    list the assumptions made most often
    what was assumed about the time zone
    which rules are in force
    has anyone waived that finding
    did you use the fiscal year or the calendar year
    what have we assumed so far
    welche annahmen hast du getroffen
    quelles hypothèses as-tu faites
    qué supusiste
  document_question: |
    what is our refund policy
    how many vacation days do i get
    what does the handbook say about remote work
    where is the onboarding guide
    how do i reset my vpn password
    who approves travel expenses here
    summarize the q3 board memo
    what does the contract say about termination
    find the design document for the billing service
    what changed in the latest release
    how do i configure single sign-on in the admin console
    what is the status of my order
    according to the manual, how often should the filter be replaced
    what is our company's parental leave
    does my plan cover dental
    search the wiki for the incident runbook
    write a summary of our security guidelines
  greeting: |
    hi
    hello there
    hey, how's it going
    good morning
    good evening, assistant
    thanks
    thank you so much
    many thanks, that was helpful
    that's all for today
    ok
    okay, got it
    cool
    great job
    perfect, that's it
    that makes sense, thanks
    i appreciate it
    have a nice weekend
    good night
    i have to go now
    nice to meet you
    sorry about that
    you have been a big help
    lol
    how are you feeling today
    what should i call you
    are you a machine
    who built you
    what music do you enjoy
    do you ever sleep
    when is your birthday
    who is your boss
    how have you been
    what's up
    howdy partner
    yo
    how is your day going
    catch you tomorrow
    take care
    until next time
    i enjoyed our chat
    i'm done here, so long
    i am grateful for the answer
    you did well
    do you have a name
    what do people call you
    how many years have you existed
    what is your age
    which company programmed you
    where do you live
    what is your home town
    am i talking to a human
    is this an ai
    do you own any animals
    what's your favourite colour
    what do you like doing for fun
    do you have feelings
    why are we all here
    hallo
    guten morgen
    vielen dank
    danke schön, tschüss
    bonjour
    merci beaucoup
    au revoir
    hola, qué tal
    muchas gracias
    obrigado
    grazie mille
    bedankt
    你好
    谢谢
    こんにちは
    ありがとうございます
    спасибо
    привет
    감사합니다
    شكرا
  command: |
    stop
    cancel
    never mind
    forget it
    start over
    clear the conversation
    reset
    quit
    help
    be more concise from now on
    answer in italian from here on
    switch to dark mode
    use a friendlier tone
    mute yourself
    speak faster
    set a timer for ten minutes
    wake me at seven
    play some jazz
    pick a random number between 1 and 50
    call me captain
    i want to give you a new name
    use a male voice
    turn off the lights
    skip this song
    log me out
    abort that
    pair with my phone
    stop using bullet points
    reply in polish please
    set your language to english
    i would like a british accent
    you are too loud
    a bit quieter please
    could you talk more slowly
    go back to the default settings
    toss a coin, heads or tails
    throw two dice
    please scratch that request
    say it again
    my name is not sam, change it
  self_contained: |
    what is the capital of australia
    what is the capital of kenya
    who wrote pride and prejudice
    who painted the night watch
    when did the berlin wall fall
    what language do they speak in brazil
    what money do they use in thailand
    what kind of government does norway have
    which countries border bolivia
    what time zone is chicago in
    where is mount kilimanjaro
    what is the longest river in asia
    who is the prime minister of canada
    who was president during the cuban missile crisis
    where did marie curie study
    what did thomas edison invent
    who did napoleon marry
    how did mozart die
    what team does lionel messi play for
    who played gandalf in the lord of the rings
    what movies has meryl streep been in
    what instrument did miles davis play
    what songs did freddie mercury write
    who sang bohemian rhapsody
    who won the world cup in 1998
    when was the last time the cubs won the world series
    where do the green bay packers play
    what religion is most common in indonesia
    what is there to see in vienna
    what airport serves kyoto
    what county is tucson in
    where was frida kahlo born
    what is isaac newton famous for
    what books did agatha christie write
    who is the voice of homer simpson
    what year did the titanic sink
    what are the major exports of chile
    what is the state bird of oregon
    where does the danube start
    who was queen victoria's husband
    what party did winston churchill belong to
    how many moons does neptune have
    how many bones are in the human body
    how many players are on a rugby team
    how tall is the eiffel tower
    which element has the symbol fe
    which planet is closest to the sun
    in which year did the first world war begin
    name the largest ocean
    why is the sky blue
    how do vaccines work
    what is photosynthesis
    what is machine learning
    explain recursion in simple terms
    what is the difference between a virus and a bacterium
    what is the boiling point of water and why does it drop at altitude
    do penguins have knees
    is a tomato a fruit
    who invented the telephone and when did he do it
    tell me a fun fact about octopuses
    give me some trivia
    how long should i boil an egg
    what can i use in place of butter
    how many calories are in a banana
    what day is it today
    what time is it in tokyo
    what does ubiquitous mean
    give me a synonym for happy
    how is necessary spelled
    how many letters are in mississippi
    how do you say good luck in korean
    translate the bill please into greek
    what is the french word for invoice
    what is 17 times 23
    what's 15% of 80
    12 * (7 + 3)
    solve 2x + 5 = 19
    what is the average of 4, 8 and 15
    what is the sum of the first ten primes
    convert 70 fahrenheit to celsius
    how many ounces are in a pound
    how many teaspoons is a tablespoon
    a baker makes 48 rolls and packs them in bags of 6. she sells 5 bags. how many rolls does she have left
    a train covers 180 km in 2 hours. how far does it go in 5 hours at the same speed
    a class has 30 students. a third of them play chess and half of the rest swim. how many students swim
    a shop sells pens for $2 each. if a customer buys 12 and pays with $50, how much change does he get
    a worker earns $18 an hour and works 35 hours a week. what is the total salary for 4 weeks
    a farmer has twice as many hens as goats. if there are 14 goats, what is the total number of animals
    a library has 240 books on 8 shelves. the librarian adds 5 books to each shelf and removes 12. how many books are there now
    maya is 4 years older than her brother. in 3 years he will be 15. how old is she today
    there are 60 passengers on a bus. at the first stop 25% get off and 9 get on. find the number of passengers left
    tickets cost $12 for adults and $7 for children. a family buys 2 adult and 3 child tickets. what is the total amount they pay
    if a tank holds 90 litres and leaks 3 litres per hour, how long will it take until it is half empty
    omar saves $15 each week. he already has $40 and wants a bike that costs $220. how many more weeks does he need
    a company has 3 offices with 20 employees each. they hire 10% more. calculate the total number of employees
    two friends share 36 stickers in the ratio 4:5. how many does each of them get
    can you work out 340 minus 86 for me
    what do i get if i multiply 14 by 9
    how much is a 20% tip on 64
    how many kilometres are in 12 miles
    what is 3 feet in metres
    how many s's are in possession
    i need the spelling of rhythm
    what's the definition of entropy
    what is a palindrome
    tell me what frugal means
    how would a spaniard ask for the time
    i need to know how to say thank you in turkish
    write a product description for a water bottle
    write a paragraph that uses the word "although" twice
    give an example of a metaphor and explain why it works
    make a packing list for a camping trip
    create a table of the planets and their sizes
    list five animals that live in the desert
    think of some activities for a rainy day
    find a rhyme for orange
    show me how to tie a tie
    write a haiku about autumn
    write a poem about unpaid invoices
    compose a short email asking for a day off
    draft a toast for a wedding
    tell me a story about a dragon
    tell me a joke about accountants
    invent a name for a coffee shop
    generate five slogans for a gym
    suggest a weekend hobby
    recommend a good science fiction novel
    give me three tips for sleeping better
    list some ideas for a team outing
    plan a three day trip to lisbon
    design a beginner workout
    describe a sunset to someone who cannot see
    pretend you are a pirate and greet me
    write a regular expression for a postcode
    implement binary search in java
    how do i reverse a string in python
    fix the grammar: me and him goes to school
    rewrite more formally: gotta run, see ya
    classify the sentiment: the soup was cold and the waiter was rude
    give me a recipe for pancakes
    what are some good questions for a first date
    new topic: who discovered penicillin
    unrelated, but what is the tallest mountain in africa
    by the way, how far away is the moon
    was ist die hauptstadt von spanien
    quelle est la capitale du japon
    cuál es la capital de italia
    cuánto es 12 por 8
    écris un poème sur la mer
    erzähl mir einen witz

# Near twins. With a name in it, a pattern is general knowledge; with a pronoun, it is a follow-up.
patterns:
  - names: [leonardo da vinci, serena williams, nelson mandela, charlie chaplin, dolly parton, nikola tesla, tom hanks,
      abraham lincoln, rihanna, david beckham, jane austen, julius caesar, steve jobs, kurt cobain, angela merkel,
      michael jordan, pablo picasso, keanu reeves, rosa parks, charles darwin, taylor swift, joseph stalin, bruce lee,
      oprah winfrey, ernest hemingway, tiger woods, audrey hepburn, galileo, johnny cash, franklin roosevelt]
    pronouns: [he, she]
    questions: |
      where did {} go to school
      which university did {} graduate from
      where did {} spend childhood
      what did {} do for a living
      what awards has {} won
      who is {} married to
      when did {} die
      what illness did {} have
      where does {} live now
      what was {} known for
      who did {} work with
      what else has {} been in
      when did {} first become famous
      how many children did {} have
      how old was {} at the time of death
      what religion did {} follow
      who was {} influenced by
      what year was {} born
      what role did {} play in the war
      what club did {} start with
      where is {} buried
      what nationality is {}
      who is {}
      what did {} accomplish
      when did {} write his first book
      how did {} make her money
      how old was {} when he retired
      what other jobs has {} had
  - names: [portugal, egypt, vietnam, argentina, finland, new zealand, morocco, ukraine, jamaica, south korea, the netherlands,
      iran, switzerland, mexico, ireland, the philippines, scotland, nevada, quebec, seattle, munich, the usa]
    pronouns: [that country, this place]
    questions: |
      what are the languages of {}
      what currency is used in {}
      what system of government does {} have
      who is the current leader of {}
      which other nations border {}
      what do most people in {} believe
      what are the best places to visit in {}
      where is {} on the map
      what is the climate like in {}
      when did {} become independent
      what does {} import
      what are the major cities of {}
      which continent is {} part of
      what sports are popular in {}
      what is the national flower of {}
      what is the zip code of {}
  - names: [the beatles, manchester united, the boston celtics, nintendo, ikea, the red cross, nasa, the dallas cowboys,
      pink floyd, toyota, the new york yankees, the european union, pixar, harvard, real madrid]
    pronouns: [they, the group]
    questions: |
      when did {} get started
      who founded {}
      where are {} based
      what year did {} first win a title
      who are the members of {}
      who runs {} today
      what are the colors of {}
      who owns {}
      when did {} have their best year
      where did {} get their name
  - names: [star wars, the godfather, breaking bad, moby dick, the lion king, game of thrones, hamlet, the matrix, friends, shrek]
    pronouns: [it, the film]
    questions: |
      who played the lead in {}
      when did {} come out
      where was {} filmed
      who wrote the music for {}
      what is {} about
      who was the villain in {}
