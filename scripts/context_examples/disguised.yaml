# Model-labelled training examples for train_context.py: a language model wrote and labelled every line.
# Most need context, though they can pass for small talk, thanks or general knowledge.

catalogs:
  - tables:
      tracks: track_id title album_id genre duration_ms unit_price
      albums: album_id title artist_id released_on label
      artists: artist_id name country
      plays: play_id track_id listener_id played_at skipped
      listeners: listener_id name country plan joined_on
    opening: ["which genres got the most plays in may", "Pop led with 412,000 plays, then Rock with 288,500 and Jazz with 61,200."]
    data_question: |
      who sings Marmalade Satellite
      how long is Paper Moth Waltz
      where are the Velvet Turnipz from
      what year did Glass Otter Vol 2 come out
      biggest bangers rn
      any one hit wonders in the library
      skip rate
      longest song?
      i reckon nobody finishes the classical stuff
      morning! top ten tunes pls
      wich albm has teh most trakcs
      do we carry any polka
      Zibby Quornfield discography
      what are the brazilians listening to
      is jazz dying with our crowd
      thanks, now the bands with a single record
      need the most streamed acts for the newsletter
      whos blowing up this week
      how many listeners are on the family plan
      deep cuts nobody has ever spun
      when do ppl tune in most
      someone said Fennimore Blip got pulled from the catalogue
      Average track price by genre
      freeloaders vs paying
      hey hey who's our superfan 🎧
      which label put out Neon Porridge
      cuál es la canción más escuchada hoy
      wer hat bei uns die meisten Alben
      昨日一番再生された曲は
      salut, les morceaux les plus zappés stp
      xmas songs still getting spins?
    follow_up: |
      and metal?
      jazz that low, really
      cool, april too
      without the skips
      sorry i meant june
      who's carrying pop
      as a pie
      hm rock used to be first
      the rest of them
      is that unique ppl or repeats
      ty! split by country
      y en minutos?
      nur Deutschland bitte
      what a gap, how come
      bottom three instead
    greeting: |
      nice, thats the genre stuff sorted
      rock on 🤘
      thanks, off to a gig now
      my headphones just died lol
      merci, bonne soirée
      good to have the play counts, cheers
      later dj
    self_contained: |
      what does bpm stand for in music
      how many strings does a cello have
      who composed the four seasons
      write a chorus about missing the bus
      12 songs at 3.5 min each is how long
      difference between an EP and an LP
      qué es una octava
      translate "encore" into japanese
      explain lossless audio simply
      Wann wurde Mozart geboren?
  - tables:
      vehicles: vehicle_id make model class plate odometer branch_id
      rentals: rental_id vehicle_id customer_id picked_up_at due_at returned_at total
      customers: customer_id name licence_country birth_date
      branches: branch_id name city
      damages: damage_id rental_id description repair_cost
    opening: ["rental revenue by branch last quarter", "Airport made 318,400, Harbour 142,900 and Old Town 77,300."]
    data_question: |
      who has the yellow convertible
      fleet utilisation
      RPD for suvs
      anything with 7 seats free tomorrow
      whats the most popular car
      Orsolo Pimwick still hasnt brought it back
      how many miles on ZZ-404-QX
      dings and scratches this month
      hiya list the overdue ones
      avrage rentl lenght in agust
      do young drivers prang our cars more
      which motor is gathering dust
      late returns
      when is the Zorbo van due
      we might be out of compacts at harbour
      cheers, also need repeat renters
      oldest banger on the lot
      how much did bodywork set us back in 2024
      where do our drivers come from
      is Tilly Vandersnoot a regular
      LOR by class
      Show all vehicles above 100,000 km.
      weekends busier or weekdays
      boss wants the worst write-off ever
      did anybody take a pickup today
      how many wheels on the road right now
      evs earning their keep?
      quante auto sono fuori adesso
      welke bus is het vaakst verhuurd
      kto oddał auto po terminie
      hola, coches libres en el aeropuerto porfa
      whats the longest anyones kept one
    follow_up: |
      old town ouch, why
      per car
      same but vans
      is that after repairs
      thx and the quarter before
      airport cant be that high
      monthly pls
      no, by class
      add them up
      harbour?
      in euros
      e l'anno scorso?
      warum so wenig in der Altstadt
      lovely, chart it
      drop the biggest one
      i expected those two to be closer
    greeting: |
      great, branch numbers done ✅
      gotta hit the road, bye
      traffic was awful this morning
      ta very much
      grazie, gentilissimo
      thats the revenue slide finished, thanks
      drive safe haha
    self_contained: |
      what is a collision damage waiver
      which side do they drive on in japan
      45 a day for 6 days
      60 mph in km/h
      limerick about a flat tyre
      how does a hybrid engine work
      how do you say car keys in italian
      was bedeutet Vollkasko
      who invented the three point seatbelt
      c'est quoi un turbo
  - tables:
      orders: order_id customer_id placed_at status total coupon_code
      order_items: order_id product_id quantity price
      products: product_id name category cost stock
      customers: customer_id name email city signed_up_on
      returns: return_id order_id reason refunded
    opening: ["sales by category this month", "Kitchen sold 52,700, Garden 38,150 and Toys 12,980."]
    data_question: |
      how much is the Snorfle mug
      AOV
      gmv wtd
      whats flying off the shelves
      dead stock
      why do people send things back to us
      Bexley Toodlepip says her parcel never came
      did SPRINGY15 do anything
      yo gimme yesterdays takings
      hw mny ordrs r pendng
      our whales
      are we out of gnomes
      what goes in the basket with candles
      black friday, how'd we do
      one and done shoppers
      where does Quimby Farthingale live
      i have a feeling refunds are creeping up
      thank you! next up margin per sku
      cheapest thing we sell
      LTV by signup year
      any love for the Wobblo lamp
      List cancelled orders from last week.
      who bought the very first thing
      slow day or is it just me, check the till
      what happened to 88213
      losing money on anything?
      need something to discount, lots left and no buyers
      quantos pedidos saíram hoje
      что у нас лучше всего покупают
      哪些商品快没货了
      bugün kaç sipariş geldi
      happy friday 🎉 new signups this week
    follow_up: |
      toys 😬 what happened
      units not money
      net of refunds?
      sweet, top items in each
      garden in this weather??
      vs last yr
      just first time buyers
      oops meant last month
      shares
      dig into kitchen
      that doesnt match my sheet
      et sans les promos
      а по городам
      by week then
      does it count shipping
      ok and profit
    greeting: |
      fab, happy with those sales figures
      thanks a bunch
      brb doorbell
      youre quicker than my spreadsheet
      all done with categories for today
      i need more coffee ☕
    self_contained: |
      explain dropshipping
      30% off 84.99
      write a slogan for a teapot
      free shipping in german
      o que é comércio eletrônico
      markup vs margin, general definition
      什么是批发
      tallest mountain in africa
  - tables:
      employees: employee_id name title department_id manager_id hired_on left_on birth_date
      departments: department_id name location
      payslips: payslip_id employee_id period gross tax net overtime_hours
      absences: absence_id employee_id kind starts_on days
    opening: ["average salary per department", "Engineering averages 78,400, Sales 61,900 and Support 43,200."]
    data_question: |
      who is Dorrit Plumwhistle
      whos the boss of Ansel Grubbock
      FTEs
      any birthdays this week
      who's been here forever
      what does the ceo make
      Pim Oxtoby is off again apparently
      hello, newbies since january please
      totl payrol for marhc
      whos burning the midnight oil
      wage bill
      span of control
      how old is the youngest person here
      is Wendeline Crumb still with us
      sickies on mondays
      we seem top heavy, managers to staff
      thx. also whos on PTO friday
      when did i hire Jubal Snodd
      fat cats, top 5
      how much went to the taxman last month
      Which employees have no manager?
      ten year anniversaries coming up
      anyone paid twice by mistake
      where does legal sit
      people keep quitting in their first year i think
      who hasnt taken a holiday
      wer ist heute krank
      combien de départs cette année
      ile osób pracuje w księgowości
      quién cobra más aquí
      OT by team
    follow_up: |
      gross or take home?
      wow support, is that part timers
      leave out managers
      great and headcount for each
      finance is missing
      monthly figure
      two years ago?
      engineering seems inflated
      by title within those
      no i wanted totals
      und netto?
      solo los nuevos
      range too
      whats the gap in %
      who drags the last one down
    greeting: |
      ok thats what i needed for the pay review
      thanks, clocking off
      you deserve a raise 😄
      schönen Feierabend
      theres cake in the kitchen yay
      appreciate the salary rundown
      see u monday
    self_contained: |
      gross vs net pay meaning
      what is a sabbatical
      52000 divided by 12
      write a generic farewell card message
      what does FTE stand for
      where does the word salary come from
      qu'est-ce qu'un CDI
      tips for a first job interview
      maternity leave in spanish
      co to jest wypalenie zawodowe
  - tables:
      books: book_id title author_id imprint format published_on list_price pages
      authors: author_id name nationality agent
      sales: sale_id book_id retailer sold_on copies revenue
      contracts: contract_id book_id advance royalty_rate
      manuscripts: manuscript_id author_id title status received_on
    opening: ["copies sold by format this year", "Paperback sold 204,000 copies, ebook 96,500 and hardback 41,800."]
    data_question: |
      who wrote The Custard Lighthouse
      how many pages is Owls of Nether Wibble
      has Peregrine Mudlark earned out
      slush pile size
      backlist vs frontlist
      our biggest flop
      whats coming out in october
      who reps Isolde Fenwhacker
      good afternoon, bestsellers for the board pack
      royaltys owd per auther
      RRP on the turnip cookbook
      we overpaid for that pirate memoir didnt we
      any irish writers on our list
      debut novelists
      fattest tome we ever printed
      which shop shifts the most for us
      is poetry making us anything
      ta, and submissions waiting over 90 days
      what else did Barnaby Quillsnip write
      sleeper hits
      when was Salt and Gumboots published
      Revenue by imprint for 2023, please.
      havent seen a new draft from Odile Prank in ages
      POS units last wk
      most prolific pen in the house
      did the sequel to Mister Fogbucket do better than the original
      how many did we turn down
      qui a écrit Le Hérisson de Zinc-Plouf
      qual è il nostro libro più venduto
      今月の新刊は何冊
      welche Titel liegen wie Blei
      six figure deals
    follow_up: |
      audio?
      in cash terms
      huh thought digital was bigger
      fiction only
      brill, now by retailer
      is that thru today
      which titles make up the third one
      last 5 years like that
      not calendar, fiscal
      round to thousands
      why so few hardbacks
      et en poche seulement
      去年は？
      table pls
      minus the top seller
      sure about 204k?
    greeting: |
      lovely, long live the paperback
      thanks, back to editing
      and thats the end of that chapter, bye
      ありがとう、助かった
      rainy day, perfect for reading
      format breakdown was just right
      much obliged
    self_contained: |
      who wrote pride and prejudice
      what is an ISBN
      foreword vs preface
      opening line for a ghost story
      8% of 14.99
      whats an oxford comma
      quién escribió el Quijote
      bookworm in french
      80000 words at 250 a page is how many pages
      cos'è un sonetto
  - tables:
      teams: team_id name city ground coach
      players: player_id name team_id position born_on shirt_number
      matches: match_id home_team_id away_team_id played_on home_goals away_goals attendance referee
      goals: goal_id match_id player_id minute penalty
      cards: card_id match_id player_id colour
    opening: ["top scorers this season", "Rudo Flimsby has 19 goals, Teo Wazzock 16 and Nilo Brambleby 14."]
    data_question: |
      who won on saturday
      whos top of the league
      who coaches Puddlewick Rovers
      clean sheets
      GD table
      how old is Kasper Dinglehop
      any hat tricks
      dirtiest side
      evening mate, sundays scores
      hoo got sent of most
      Grimbly Town havent won away in ages
      biggest thrashing ever in our league
      which ref is card happy
      who wears 9 for the Snorkton Wasps
      average gate
      h2h Muddlecombe v Fernblatt
      last gasp winners
      cheers pal now the relegation zone
      where do Wobbleton Athletic play
      has a keeper ever scored for us
      longest unbeaten run
      How many matches ended in a draw?
      crowds feel thinner since christmas
      youngest lad on the books
      form guide
      did we win ⚽
      spot kicks converted per club
      quem ganhou o jogo de ontem
      ligde lider kim
      wie heeft de meeste gele kaarten
      cuántos goles lleva Pepo Zarzuelín
      ppg at home
    follow_up: |
      no pens
      who do they play for
      19?? had him on 17
      per game
      fourth?
      class, last season too
      how old is he
      away only
      i meant all time
      go down to ten
      when was his latest
      e o segundo, joga onde
      sadece ilk yarı
      wheres our guy on that list
      didnt expect Wazzock there, whats changed
      defenders now
    greeting: |
      get in Rudo!! 🙌
      cheers, that settles the bet
      off to training, laters
      valeu, abraço
      my knees are too old for five a side
      top scorers sorted, ta
      back of the net, thanks
    self_contained: |
      explain the offside rule
      who won the 2010 world cup
      how long is a marathon
      11 wins at 3 points plus 4 draws at 1
      make up a chant about a pie
      what is a nutmeg in football
      quantos jogadores tem um time de vôlei
      goalkeeper in dutch
      why is zero called love in tennis
      ofsayt ne demek
  - tables:
      events: event_id name venue_id starts_at kind status
      venues: venue_id name city capacity
      tickets: ticket_id event_id attendee_id tier price bought_at scanned
      attendees: attendee_id name email company
      sponsors: sponsor_id event_id name amount
    opening: ["tickets sold for the next three events", "Glimmerfest has sold 4,210, the Quokka Summit 880 and the Winter Wobble 312."]
    data_question: |
      when is Fizzlecon
      how many does the Old Pickle Hall hold
      whats on this weekend
      no shows
      are we sold out friday
      is Marzipan Trelawny coming
      bums on seats last night
      comps issued
      hi there vip list for the gala
      tikcet revnue by teir
      who's backing the jazz picnic
      the comedy night looked half empty
      early bird uptake
      RSVPs so far
      which gig went fastest
      people who come to everything
      how much did Blorptech chip in
      thanks!! and whatever got called off in 2024
      where are we holding the awards
      door take
      any clashes in june
      List venues by capacity.
      do our guests buy last minute
      i think we oversold the rooftop thing
      pax per show
      best turnout ever
      which firms send the biggest delegations
      hoeveel kaarten zijn er nog voor zaterdag
      quedan entradas para mañana?
      сколько человек пришло вчера
      c'est où notre prochain salon
      priciest seat in the house
    follow_up: |
      out of how many
      312 yikes, is that normal this early
      paid ones only
      ace, and the money
      when's the second one
      by tier
      next five actually
      daily pace
      was 4,000 yesterday, who bought
      % full
      the wobble, where is it
      en vorig jaar?
      sin invitaciones
      soonest first
      are refunds taken off
      how many left then
    greeting: |
      woo go Glimmerfest 🎉
      thanks, ticket update sent
      running to soundcheck bye
      dankjewel hoor
      my feet are killing me
      youve been a star
      thats a wrap
    self_contained: |
      what does RSVP stand for
      what is a keynote
      240 guests at 8 per table
      write a toast for a retirement party
      when was woodstock
      black tie dress code meaning
      welcome everyone in portuguese
      wat is een matinee
      icebreaker ideas for strangers
      что такое аншлаг
  - tables:
      tickets: ticket_id customer_id agent_id subject priority channel status opened_at closed_at
      agents: agent_id name team shift
      customers: customer_id name tier
      replies: reply_id ticket_id author sent_at
      ratings: ticket_id score comment
    opening: ["open tickets by priority", "There are 14 urgent, 96 high and 402 normal tickets open."]
    data_question: |
      CSAT
      frt this wk
      hows the queue
      what are people moaning about
      who's drowning
      Glumbo Ltd are furious, whats outstanding
      anything on fire
      backlog age
      morning all, overnight volume
      avg resolushun tiem by chanel
      whos working nights
      did anyone get back to Prudence Wafflesby
      nicest thing a customer said about us
      sla breaches
      is chat faster than email for us
      password stuff seems to be spiking
      one touch solves
      great thanks, unassigned cases next
      whats the deal with #55120
      squeakiest wheel among the clients
      is Otto Nimblewick any good
      How many tickets were closed yesterday?
      MTTR p1
      when do the phones go mad
      thumbs downs 👎 this month
      ones that fell through the cracks
      star of the helpdesk in july
      wie viele Anfragen kamen heute rein
      客户最常投诉什么
      chi ha chiuso più segnalazioni
      oi, chamados parados há uma semana
      longest back and forth we ever had
    follow_up: |
      14!! whose are they
      oldest?
      and low
      k now by agent
      it was half that on friday
      show me the urgent ones
      does open include pending
      gold customers only
      my bad, closed
      trend
      what are they about
      davon überfällig?
      按渠道分一下
      thats a lot of highs, any reason
      ignore spam
      thanks, subjects too
    greeting: |
      right, back to the queue, thanks
      nice to be the one getting help for once
      shift over, night
      谢谢，辛苦了
      got it, ticket counts noted
      five stars for you
      lunch time 🥪
    self_contained: |
      what does SLA mean
      write a generic out of office reply
      90 minutes in seconds
      how to calm an angry caller, general tips
      sorry for the wait in french
      who invented the telephone
      was ist ein Helpdesk
      haiku about hold music
      什么是同理心
  - tables:
      dishes: dish_id name course price food_cost vegetarian
      bills: bill_id table_number server_id opened_at guests total tip
      bill_lines: bill_id dish_id quantity voided
      servers: server_id name hired_on
      reservations: reservation_id guest_name party_size reserved_for status
    opening: ["best selling mains last week", "The lamb pie sold 212, the mushroom risotto 174 and the sea bass 131."]
    data_question: |
      covers tonight
      how much is the soup
      does anyone order the liver
      who gets the best tips
      what veggie options have we got
      spend per head
      the Fumblethorpes say they booked for 8
      GP on puddings
      hey chef here, fridays big parties
      wat desert sels best
      who had table 12
      dogs on the menu we should bin
      is brunch worth opening for, going by takings
      voids by waiter
      how was valentines
      RevPASH
      tuesdays feel dead lately
      lovely ta, now lunch vs dinner
      room for six at 7?
      biggest tab ever
      how long has Mirabel Scoot been with us
      Total tips for September.
      flaky bookers
      whats our signature dish by the numbers
      did we shift any oysters
      FOH upsell ranking
      Grandma Zuzu's Dumplings, how many plates
      quanti coperti ieri sera
      今夜の予約は何組？
      on a fait combien ce midi
      dün en çok hangi tatlı satıldı
      are we slammed saturday
    follow_up: |
      starters?
      risotto beat the burger??
      which earns more tho
      yum. week before?
      day by day
      worst ones
      take off the voids
      no the whole month
      bass is down isnt it
      what do they cost us
      e i dolci?
      juste le week-end
      who sold most of the first
      full list
      212 sounds like double counting
    greeting: |
      good old lamb pie, thanks
      now im hungry lol
      service starting, gotta run
      grazie mille, a dopo
      chefs kiss 👌
      thats the mains done, cheers
      burnt my toast this morning
    self_contained: |
      what is a roux
      how long to soft boil an egg
      18% tip on 64
      where does paella come from
      350f in celsius
      funny name for a taco truck
      the bill please in greek
      cosa significa al dente
      うま味とは何ですか
      what does a sommelier do
  - tables:
      accounts: account_id customer_id kind balance opened_on branch_id
      customers: customer_id name segment risk_grade
      transactions: transaction_id account_id posted_at amount merchant flagged
      loans: loan_id customer_id principal rate days_overdue
      branches: branch_id name region
    opening: ["total deposits by region", "North holds 48.2 million, South 31.7 million and West 12.4 million."]
    data_question: |
      NPL ratio
      whos in the red
      richest client
      what rate is Horatio Blenkinsnap paying
      anything fishy overnight
      dormant accts
      how big is the book
      Zanzi Popplewell says she was charged twice
      good morning, arrears over 60 days
      avrg balnce savngs
      where do our cardholders splurge
      LDR by branch
      exposure to Krumbleworks Ltd
      lots of payments just under 10k lately i think
      whats a typical mortgage with us
      HNW count
      is money leaving
      many thanks, now the biggest wires today
      when did Effie Gallowglump join
      bad debt
      who owes us most
      Count the accounts opened in Q2.
      payday spike, how big was it
      borrowers with nothing saved
      did the Snibbet salary land
      AML hits this wk
      sleepiest branch we have
      сколько у нас просроченных кредитов
      cuánto debe Fulgencio Trapisondo
      wer ist im Dispo
      ile kont otwarto wczoraj
      30+ dpd trend
    follow_up: |
      east?
      per customer
      west looks thin, explain
      noted, loans the same way
      as of year end
      exact figures
      retail only
      is that one big client up north
      branch level rather
      growth
      hang on that exceeds the annual report
      а без юрлиц?
      y el sur por qué baja
      combine the last two
      which currency is that
      stacked bars
    greeting: |
      thank you, deposits are clear now
      i owe you one
      heading into committee, bye
      спасибо, всего доброго
      what a long week
      regional view was handy, ta
      have a good bank holiday
    self_contained: |
      how does compound interest work
      what does IBAN stand for
      simple interest on 5000 at 4% for 3 years
      currency of hungary
      debit vs credit card difference
      joke about a piggy bank
      что такое инфляция
      overdraft in german
      qué es una hipoteca
      what caused the 1929 crash
  - tables:
      students: student_id name major year home_country advisor_id
      courses: course_id title faculty credits lecturer_id room
      enrolments: student_id course_id term grade withdrawn
      lecturers: lecturer_id name rank
      fees: student_id term due paid
    opening: ["enrolment by faculty this term", "Science has 3,420 students, Arts 2,180 and Law 940."]
    data_question: |
      who teaches organic chemistry
      whats the hardest class here
      avg GPA
      DFW rates
      how many credits is intro to logic
      freshers from abroad
      is Tobiah Winklepot passing
      easy A's
      hi, deans list for spring
      studnets whith unpaid tution
      where is medieval history held
      Prof Snarlgrove marks harshly i hear
      dropouts
      anyone doing latin
      whats Lumi Haversnack studying
      grade inflation since 2019, do we have it
      teaching load
      thanks a lot, also kids with no advisor
      most popular degree
      top of the class in econ
      modules nobody signed up for
      List all final-year physics students.
      SSR per school
      philosophy seems to be shrinking
      who's on track to graduate
      resits in stats 101
      do we have anybody from iceland
      谁教高等数学
      wie viele sind in Statistik durchgefallen
      qual curso tem mais alunos
      kimler harcını ödemedi
      pupils at risk of flunking
    follow_up: |
      medicine?
      law was over a thousand surely
      first years only
      helpful, and last autumn
      are joint majors counted twice
      home vs overseas
      break arts down
      i said term but meant year
      proportions
      whys science so far ahead
      minus withdrawals
      那法学院去年呢
      só os calouros
      alphabetical
      and staff for each
      smallest one, list them
    greeting: |
      A+ thank you
      off to lecture
      enrolment bit is done, phew
      teşekkürler hocam
      campus is so pretty in autumn
      thatll do for the faculty meeting
      cant wait for the holidays
    self_contained: |
      what does cum laude mean
      oldest university in europe
      mean of 62, 71 and 88
      explain photosynthesis
      thesis vs dissertation
      pep talk for exam day
      derivative of x cubed
      was ist ein Bachelor
      勾股定理是什么
      scholarship in polish
  - tables:
      patients: patient_id name born_on insurer
      doctors: doctor_id name specialty
      appointments: appointment_id patient_id doctor_id scheduled_at status wait_minutes
      diagnoses: appointment_id code description
      prescriptions: prescription_id patient_id drug dose issued_on
    opening: ["missed appointments by specialty", "Dermatology had 88 missed appointments, Cardiology 41 and Paediatrics 27."]
    data_question: |
      what is Agatha Thrumbold taking
      DNA rate
      is flu going round among our patients
      whos in tomorrow
      frequent flyers
      how long are folks stuck in the waiting room
      does dr Pellywick have a gap at 3
      scripts written today
      hello, diabetics overdue a check
      how mny pateints ovr 80
      commonest complaint we see
      Mr Oddbody thinks he was here in march
      payer mix
      HTN pts on 2+ meds
      who's our skin person
      which doc always runs late
      antibiotics look overprescribed here
      thank you, next the under fives
      how old is Ludo Crankshaw-Bip
      panel sizes
      anybody on warfarin and aspirin together
      Show cancellations for last Monday.
      hay fever visits, when did they peak
      busiest clinician
      people we havent seen in two years
      what was Nettie Splodge in for
      new faces this month
      combien de patients cet après-midi
      quién atiende a Doña Pirulina Zas
      kto ma dziś wizytę o ósmej
      hoeveel recepten gisteren
      f/u visits booked
    follow_up: |
      as a rate
      derm again, why
      same people each time?
      thanks, by doctor as well
      over what period is that
      mornings
      dont count cancellations
      names for the 27
      better or worse than before
      ortho?
      no, attended
      et par âge
      tylko ten miesiąc
      88 cant be right
      did they rebook
      weekday split
    greeting: |
      just what the doctor ordered, thanks
      next patient is here, bye
      useful stuff on the no-shows, cheers
      dziękuję bardzo
      stay healthy!
      finally sitting down with a tea
      ok all clear
    self_contained: |
      what is hypertension
      how many bones in an adult
      virus vs bacteria
      bmi for 70kg and 1.75m
      who discovered penicillin
      get well soon poem
      what does MRI stand for
      à quoi sert le foie
      sore throat in spanish
      wat is een vaccin
  - tables:
      flights: flight_id number origin destination departs_at delay_minutes aircraft_id status
      aircraft: aircraft_id model tail_number seats built_year
      bookings: booking_id flight_id passenger_id cabin fare
      passengers: passenger_id name loyalty_tier
      crew_duties: flight_id crew_name role
    opening: ["average delay by origin airport", "Lisbon averages 34 minutes, Oslo 18 and Vienna 9."]
    data_question: |
      OTP last wk
      load factor
      do we fly to malta
      did ZQ118 leave on time
      whos flying the morning rome run
      oldest bird in the fleet
      red eyes, how full
      Cornelius Flapjohn wants to know his cabin
      hi team, scrubbed departures today
      bussiest rout in decmber
      how much did a seat to paris go for
      pax yesterday
      we're overbooked on the athens one i bet
      where has X-BLIP been this week
      road warriors
      is the pointy end selling
      yield per sector
      cheers, also golds travelling tomorrow
      whens the last one to dublin
      worst holdup ever on our network
      how many jets have we got
      Count bookings by cabin for July.
      captain Wrenfeather's roster
      ghost flights
      where's everyone off to this summer, per bookings
      diversions ytd
      anything grounded ✈️
      welche Flüge sind heute verspätet
      明日の大阪便は満席？
      quantos passageiros no voo das nove
      какой рейс у нас самый прибыльный
      J class regulars
    follow_up: |
      whats up with lisbon
      arrivals instead
      median?
      good, winter only now
      over how many flights
      strip the outliers
      madrid
      9 is suspiciously good
      by hour
      not airport, aircraft
      is it improving there
      und Wien im Vorjahr
      グラフにして
      worst day for the first one
      cancelled ones in there?
      just over 15
    greeting: |
      roger that, thanks
      boarding now bye
      delay summary is perfect
      danke, guten Flug
      jet lag is brutal today
      over and out
      glad thats done before the ops call
    self_contained: |
      how do wings make lift
      what is a codeshare
      35000 feet in metres
      who were the wright brothers
      airport code for heathrow
      silly pilot announcement in rhyme
      window seat in turkish
      por que o céu é azul
      時差ぼけとは
      what causes turbulence
  - tables:
      rooms: room_id number kind floor nightly_rate
      stays: stay_id room_id guest_id check_in check_out channel total
      guests: guest_id name country
      reviews: review_id stay_id stars text
      housekeeping: task_id room_id cleaner done_at
    opening: ["occupancy by room type in august", "Doubles were 91% full, singles 74% and suites 52%."]
    data_question: |
      RevPAR
      adr last wknd
      whos in 304
      any vacancies tonight
      arrivals today
      what do visitors say about breakfast
      Lady Pomfret-Zog claims shes stayed ten times
      OTA share
      evening, tomorrows departures pls
      avarage lenght of stay
      how much is the penthouse
      heads in beds on nye
      has 212 been made up
      do germans stay longer with us
      someone mentioned bedbugs in a review
      walk ins
      when's our quiet season
      perfect thanks, one star rants next
      when does Ignatius Bloop leave
      which floor gets the grumbles
      most loyal lodger
      Revenue by booking channel, please.
      easter looks empty
      who cleaned the most yesterday
      ALOS direct vs agency
      any double bookings
      are we liked, going by the stars
      quante camere libere stasera
      bu gece kaç misafir var
      qui arrive demain
      今晚还有空房吗
      long stayers in house
    follow_up: |
      july?
      suites half empty in high season??
      in nights
      super, and the rates
      weekends alone
      overall
      family rooms not there
      this august not last
      felt busier than that
      who took the suites
      week by week
      e a settembre
      peki geçen yıl
      whats that worth in money
      blocked rooms excluded?
      flip the order
    greeting: |
      splendid, occupancy report done
      checking out for the day 😄
      thanks, guest at the desk
      sağ ol, iyi akşamlar
      i could use a holiday myself
      pleased with those doubles, thank you
      sleep well
    self_contained: |
      what does half board mean
      what does a concierge do
      4 nights at 135
      hostel vs hotel
      write a welcome note for a guest room
      enjoy your stay in italian
      que veut dire auberge
      how is RevPAR defined in textbooks
      dünyanın en uzun nehri hangisi
  - tables:
      members: member_id name plan joined_on cancelled_on monthly_fee
      visits: visit_id member_id club_id entered_at
      classes: class_id name trainer_id club_id starts_at capacity
      signups: class_id member_id attended
      trainers: trainer_id name speciality
      clubs: club_id name city
    opening: ["most attended classes last month", "Spin had 1,140 attendances, Yoga 960 and Boxfit 415."]
    data_question: |
      when is zumba
      who takes pilates on thursdays
      churn
      gym rats
      paying but never showing up
      did the new years crowd stick around
      Brock Thistlewhump swears he cancelled
      footfall today
      sup, joiners this week
      memebrs per plann
      quietest time to train here
      is the 6am full
      PT leaderboard
      how often does Minty Galoshes come
      i suspect riverside is losing people
      dues collected
      do we still run aqua
      nice one, now folks who bail on bookings
      ARPM
      our very first member
      who knows kettlebells on staff
      How many visits did each club get in May?
      early birds vs night owls
      anyone swiped in twice within a minute
      lapsed students
      whats Coach Zappo teaching tmrw
      longest streak 💪
      cuántas bajas llevamos
      hoe druk was het vanochtend
      кто ведёт йогу в среду
      wann ist bei uns am meisten los
      leavers outnumber joiners yet?
    follow_up: |
      per session tho
      wheres hiit
      who teaches those
      sick, by club
      boxfit dropped off a cliff, reason?
      distinct people
      least
      this month i mean
      booked or actually turned up
      top 8
      evening slots
      y yoga por horario
      а в январе
      how full is that
      no way spin wins
      compare the first two over a year
    greeting: |
      spin people are a cult lol, thanks
      leg day, wish me luck
      class numbers sorted 👍
      gracias crack
      im so sore today
      thanks coach
      done here, bye bye
    self_contained: |
      what does HIIT stand for
      which muscles do squats work
      225 lb in kg
      motivational line for a monday run
      where did yoga originate
      3 sets of 12 is how many reps
      qué es el ácido láctico
      aerobic vs anaerobic
      stretching in german
      зачем нужна разминка
  - tables:
      shipments: shipment_id client_id origin destination weight_kg promised_on delivered_on charge
      drivers: driver_id name depot licence_expires
      trucks: truck_id plate payload_kg
      trips: trip_id truck_id driver_id shipment_id distance_km fuel_litres
      clients: client_id name industry
    opening: ["late deliveries per depot this month", "Eastgate had 63 late deliveries, Millbrook 29 and Dockside 11."]
    data_question: |
      OTIF
      wheres the Gribble & Snoot load
      thirstiest lorry
      deadhead miles
      who drove to leeds monday
      heaviest thing we ever hauled
      Wuzzle Foods reckon we're always late
      top lanes
      alright mate, todays drops
      shipmnts stil undeliverd
      anyones ticket to drive about to run out
      tonnage q3
      did 77410 get there
      how far has Dag Rumblestiltz gone this year
      we're probably running half empty
      diesel burn
      who pays us the most
      thanks, and rigs idle all week
      do we ever go to norway
      CPK by vehicle
      what can the big Trundlo carry
      Average transit time by destination.
      overloaded runs
      customers gone quiet
      was christmas peak worse than the one before
      anything stuck
      LTL vs FTL mix
      ile ładunków jest w trasie
      wo steckt die Sendung für Knuffelwerk
      昨天发了多少货
      bom dia, entregas atrasadas de hoje
      hardest working trucker
    follow_up: |
      how late
      eastgate, seriously? what went wrong
      out of total
      ok which drivers
      more than a day only
      last month for comparison
      who got hit
      early ones rather
      list the 11
      weekends counted?
      cheers, stick it in a csv
      a w zeszłym tygodniu
      e por cliente
      millbrook told me 20
      same route each time?
      cumulative
    greeting: |
      10-4 good buddy
      thanks, ill have a word with eastgate
      you delivered 😄
      dzięki, na razie
      freezing in the yard today
      thats the lates covered
      knocking off now
    self_contained: |
      what is a bill of lading
      explain incoterms briefly
      420 km at 70 km/h takes how long
      which seas does the suez canal link
      country song verse about a truck
      2.5 tonnes in pounds
      fragile in chinese
      co to jest kabotaż
      what is cross docking
      wozu dient ein Tachograph
  - tables:
      policies: policy_id holder_id product premium starts_on ends_on broker_id
      holders: holder_id name postcode born_on
      claims: claim_id policy_id cause filed_on amount status adjuster
      brokers: broker_id name commission_rate
    opening: ["claims paid by product last year", "Motor paid out 2.9 million, Home 1.6 million and Travel 240,000."]
    data_question: |
      GWP
      loss ratio
      is Winifred Splatt covered
      what did the january storm cost us
      renewals due
      biggest payout ever
      serial claimers
      Mr Hobnobble is chasing his money
      hello there, FNOLs this week
      clams pendng ovr 30 days
      who brings in the most business
      are teenagers bleeding us dry
      how often do we say no
      when does Jasper Twiddlecombe's cover lapse
      burst pipes seem to be everywhere this winter, check ours
      lives in force
      riskiest neighbourhood on our books
      thanks kindly, now commission to intermediaries
      whos handling the Snodgrass-Vee fire
      suspiciously quick claims after signup
      do we insure any boats
      Average premium by age band.
      frequency and severity
      never claimed once
      how much does Opal Dithering pay a year
      pet line making money?
      adjuster caseloads
      combien de sinistres ouverts
      wie viele Verträge laufen im März aus
      quanto abbiamo pagato per la grandine
      先月の事故件数は
      stolen bikes 2024
    follow_up: |
      against premiums
      counts too
      travel is tiny, how so
      good. causes for motor
      open ones included?
      year prior
      avg each
      filed, not paid
      one big fire in there?
      quarterly
      actuary has 3.1
      et l'habitation par région
      nur über 10.000
      pet?
      top five within home
      smooth that over three years
    greeting: |
      thanks, payouts all noted
      youve got me covered haha
      off to see a broker, bye
      merci bien, à plus
      forgot my umbrella again
      claims summary reads well
      no more from me
    self_contained: |
      what is a deductible
      what does an actuary do
      explain moral hazard
      640 plus 12%
      when was the great fire of london
      reinsurance in plain words
      insurance in swedish
      c'est quoi la force majeure
      short story about an unlucky umbrella
      was heißt Haftpflicht
  - tables:
      properties: property_id address district bedrooms floor_area owner_name
      leases: lease_id property_id tenant_id rent deposit starts_on ends_on
      tenants: tenant_id name phone
      payments: payment_id lease_id due_on paid_on amount
      repairs: repair_id property_id issue contractor cost reported_on fixed_on
    opening: ["average rent by district", "Riverside averages 1,680 a month, Hillcrest 1,240 and Northfield 890."]
    data_question: |
      who lives at 9 Crumpet Row
      rent roll
      voids
      whos behind
      anything empty with 3 beds
      the boiler at Noodle Court is broken again apparently
      money pits
      WALT
      hiya, tenancies ending by june
      tennants who payed late twise
      whats Fenella Dribbs number
      how big is the loft on Wimple Lane
      who owns the most doors
      did flat 4b cough up
      mould complaints
      that plumber Gurgle & Sons seems pricey
      how much are we holding in bonds
      thx, next unfixed leaks
      cheapest pad we've got
      when does Alaric Mopsworth move out
      NOI per building
      List repairs reported this week.
      longest sitting renter
      how quick do things get mended
      psf by bedrooms
      has everyone paid 🙏
      places we havent put up in years
      wer hat die Miete noch nicht gezahlt
      pisos vacíos ahora mismo
      welke huurders vertrekken binnenkort
      кто живёт в пятой квартире
      landlord Quibbins, his portfolio
    follow_up: |
      two beds only
      per sqm
      northfield that cheap? why
      handy, how many homes in each
      new lets
      five years back
      weekly
      highest not average
      bills included in that?
      centre?
      whats pulling riverside up
      warm oder kalt?
      y los estudios
      difference between top and bottom
      hillcrest feels off
      map it
    greeting: |
      ta, rents are what i needed
      off to a viewing
      home time 🏠
      bedankt, fijne dag
      my neighbour is drilling again ugh
      district figures are in my notes now, thanks
      smashing
    self_contained: |
      freehold vs leasehold
      what is subletting
      950 a month over 18 months
      75 square metres in square feet
      how do you bleed a radiator
      poem about moving house
      landlord in french
      qué es un aval
      wat betekent hypotheek
      what is art deco
  - tables:
      donors: donor_id name kind city first_gift_on
      gifts: gift_id donor_id campaign_id amount given_on recurring
      campaigns: campaign_id name goal spent ends_on
      volunteers: volunteer_id name skills
      shifts: shift_id volunteer_id worked_on hours
    opening: ["how much did each campaign raise", "Warm Socks raised 92,300, the Puddle Run 47,800 and Books for Badgers 8,150."]
    data_question: |
      LYBUNTs
      most generous soul
      did we hit target
      has Eudora Pinchpenny given lately
      regular givers
      how was giving tuesday for us
      whos helping saturday
      cost per pound raised
      hi lovely, major benefactors for the thank you cards
      avrage donaton onlin
      any first aiders among the helpers
      Snuffleby Trust promised 5k, not sure it arrived
      lapsed supporters
      whats in the pot this year
      unsung heroes by time put in
      do companies give us more than people
      december always saves us i think
      bless you, now first timers this month
      when does the otter appeal close
      donor retention
      smallest gift ever
      Total volunteer hours in 2024.
      which town loves us most
      standing orders that stopped
      are we leaning on one or two big cheques
      what can Percival Dunk help with
      ROI on the raffle
      quem doou mais este ano
      combien de bénévoles dimanche
      今年一共收到多少捐款
      bu ay kaç bağış aldık
      anything come in overnight 🤞
    follow_up: |
      vs goal
      poor badgers, what went wrong there
      after costs
      wonderful, number of givers too
      pledges in that?
      biggest gift in the first
      altogether
      only this year sorry
      the run did 60 last time no?
      individuals
      how long did each take
      e sem as empresas
      总共呢
      typical amount for each
      one line version for trustees
      any others
    greeting: |
      aw people are so kind, thanks
      campaign totals done, hooray
      bless, thank you
      muito obrigado pela ajuda
      going to walk the dog
      trustees will be pleased, bye
      ❤️ cheers
    self_contained: |
      what is an endowment
      who founded the red cross
      7500 out of 20000 as a percent
      what does NGO stand for
      a rhyme for a bake sale poster
      origin of the word philanthropy
      volunteer in russian
      o que é voluntariado
      explain matched giving
      qu'est-ce que le mécénat
  - tables:
      players: player_id handle country level created_at banned
      sessions: session_id player_id platform started_at minutes crashed
      items: item_id name rarity price
      purchases: purchase_id player_id item_id bought_at amount
      guilds: guild_id name leader_id member_count
    opening: ["daily active players by platform", "Mobile averages 58,000 a day, PC 21,400 and console 9,700."]
    data_question: |
      D7 retention
      arppu
      who's the highest level
      how rare is the Sword of Mild Peril
      peak ccu
      is xX_Gloop_Xx banned
      whales vs minnows
      who runs the Soggy Wizards
      yo best selling skins
      how mnay sesions crashd tday
      where do noobs give up
      android feels crashy since the patch
      biggest clan
      whats the Turnip Helm cost
      no lifers by hours
      are we big in korea
      f2p conversion
      gg, now mtx take this week
      when did captain_crumbz last log on
      cheaters booted in may
      loot nobody buys
      Average session length by country.
      did the halloween event bring anyone back
      installs today
      is our game dead 💀
      anyone hit the cap yet
      ppl seem to play less on fridays
      сколько игроков онлайн было вчера
      一番課金してるのは誰
      kto ma najwięcej godzin w grze
      qual è l'oggetto più comprato
      day one veterans still around
    follow_up: |
      console lol why so low
      spenders only
      pog, now playtime
      bots filtered?
      pre patch
      overlap between them
      peak not avg
      just europe
      pc was 30k in spring tho
      line graph
      а выручка с них
      スマホだけ詳しく
      sum?
      which is growing
      new vs returning for those
    greeting: |
      gg wp
      afk, thanks
      platform split is just what i wanted
      おつかれさま
      stayed up way too late gaming
      ty ty ur op
      logging off o7
    self_contained: |
      what does NPC mean
      who created tetris
      what is a roguelike
      name ideas for a goblin blacksmith
      chance of two sixes with two dice
      60 fps is how many ms per frame
      game over in korean
      что такое пинг
      将棋とチェスの違いは
      how does elo rating work
any_data:
  data_question: |
    what have you got on us
    whats in here
    how fresh is this data
    did last nights load run
    any dupes
    nulls anywhere?
    biggest table
    row counts
    how far back do the records go
    how are we doing
    hows business
    anything weird this week
    good month or bad month for us
    are we growing
    give me the headlines for today's numbers
    KPIs
    ytd vs plan
    yoy growth
    q3 recap
    schema pls
    how do the tables join up
    where do we keep addresses
    what does the status column hold
    is there a field for country
    orphan rows
    latest entry
    who was added last
    someone left test records in there i think
    the sync looks stuck
    yesterday seems to be missing
    hi, quick overview of last week please
    morning ☀️ numbers
    thanks, now a list of the tables
    hello again need this months totals
    hey whats new since friday in the db
    wat tabels r ther
    hw many recrods in totl
    shwo me smaple rows
    best day we ever had
    when's our busy season
    what changed most since last year
    tell me something surprising about our data
    should i be worried about any of our figures
    red flags
    top performers
    bottom line this quarter
    are we up or down
    run rate
    any outliers
    gaps in the dates
    do we store personal info
    which columns are always empty
    timestamps in our db, utc or local
    any dates in the future
    negative amounts, got any
    are the ids unique
    what currency are our amounts in
    data dictionary
    draw me the ERD
    primary keys?
    i have a board meeting in ten and no figures
    my boss is asking how january went
    curious whether summer was slower
    wonder who our number one is
    would love a monthly trend
    cant remember how many we had in 2022
    pretty sure we broke a record yesterday
    it's been quiet today hasnt it, going by the logs
    look up Zebulon Quackett
    anything on Flibbertico Ltd
    does the name Mopsy Vandergloop appear
    record 10442
    whats the oldest thing on file
    health check on the db
    can i trust these tables
    how messy is our data
    mtd
    this time last year, where were we
    busiest hour
    who are our customers
    where does our money come from
    are we on track
    state of play for the week
    wins and losses this month 📊
    any empty tables
    what got deleted recently
    spelling variants in the names
    which views exist
    peek at the newest five
    is today in yet
    last refresh
    do the totals reconcile across tables
    what categories do we use
    forecast next month from our history
    80/20 on our accounts
    sorry to bother you, weekly summary when you can
    Please describe each table briefly.
    How many distinct people are on file?
    qué tablas hay
    cómo vamos este mes
    buenas, resumen de ayer
    wie aktuell sind die Daten
    gibt es Dubletten
    moin, Zahlen von gestern bitte
    on en est où ce trimestre
    il manque des valeurs ?
    como foi a semana passada nos números
    tem dados de 2021?
    com'è andato il mese
    quante righe abbiamo
    wat zit er in de database
    draaien we beter dan vorig jaar
    jakie mamy tabele
    как у нас дела с показателями
    когда обновлялась база
    データはいつ更新された？
    今月の調子を数字で
    最近业绩怎么样
    有重复记录吗
    geçen ay nasıl gitti
  follow_up: |
    why
    why tho
    how come?
    really??
    source?
    more
    next 10
    and?
    the others
    %
    in %
    $ pls
    € instead
    /month
    ÷ 12
    > 100 only
    <5?
    top 3
    #2?
    +tax
    w/o outliers
    vs LY
    2023?
    q4
    and feb
    📈?
    📊 pls
    ↓ sort
    a-z
    desc
    reverse it
    total?
    avg
    median too
    per head
    by region
    weekly
    yearly then
    zoom in
    drill down
    shorter
    in words
    no decimals
    csv
    as bullets
    transpose
    show sql
    again
    redo
    undo that filter
    which ones
    who exactly
    since when
    meaning?
    is that good
    thats it? expected more
    seems high
    way too low
    cant be
    hmm doesnt add up
    u sure
    double check
    wait what
    thats not what i asked
    wrong year
    nope the other one
    i meant net
    lol no, all of them
    wow ok whats behind that
    oof. cause?
    thanks! and before that
    perfect, now halve the range
    great job, one more column with the change
    cheers, same for last week
    love it, smaller chart tho
    ok cool but by person
    nice. lowest?
    ty, make it an email
    how did u get that
    what did you leave out
    explain like im five
    so whats the takeaway
    first one looks odd
    the middle one
    keep going
    what if it doubles
    is that normal for us
    finance says otherwise
    funny, i remember it being bigger
    didnt see that coming, any idea why
    merge the small ones
    say that in spanish
    ex vat
    Could you put those side by side?
    y eso?
    por qué tan poco
    gracias, ahora por mes
    wieso
    echt jetzt?
    danke, und davor
    et avant ?
    en pourcentage
    t'es sûr
    e o resto
    só os três primeiros
    come mai
    in tabella
    klopt dat wel
    per week graag
    a dlaczego
    pokaż więcej
    почему так мало
    а за год?
    なんで？
    内訳は
    ありがとう、月別でも
    为什么这么高
    再详细点
    neden böyle
    ya geçen ay
anywhere:
  greeting: |
    hi there friend
    good morning sunshine
    yo yo
    howdy
    evening!
    hows it going
    you alright?
    whats up buddy
    long time no see
    im back
    hello, first time here
    nice to meet you
    who are you
    got a name?
    do you ever sleep
    who built you
    do u have feelings
    whats your favourite colour
    do you get bored
    how old are you
    can you speak french
    are you an ai
    do you like your job
    what do you do for fun
    you there?
    testing testing
    just saying hi
    hope youre well
    happy new year 🎆
    merry christmas
    tgif
    mondays, am i right
    im so sleepy
    its pouring outside
    my cat is on the keyboard
    its my birthday today
    sorry, was on a call
    oops wrong window
    one sec
    thank u sm
    thnx
    much appreciated
    youre a lifesaver
    legend
    good bot
    🙏🙏
    👋
    haha youre funny
    no worries
    thats all for now
    nothing else thanks
    Thank you, have a pleasant evening.
    cya
    gn
    ttyl
    take care
    enjoy your weekend
    catch you tomorrow
    peace out ✌️
    sorry if i was rude
    pleasure working with you
    helo how r u
    top of the morning
    keep up the good work
    hola qué tal
    eres un robot?
    mil gracias
    hasta luego
    servus
    wie geht's dir
    wer bist du eigentlich
    tschüss, bis morgen
    coucou
    tu t'appelles comment
    bon week-end
    oi tudo bem
    você dorme?
    boa noite
    ciao come stai
    sei simpatico
    buona giornata
    hoi hoi
    ben jij een mens
    cześć, co słychać
    dobranoc
    привет, как ты
    ты кто
    пока-пока
    おはよう
    あなたは誰？
    またね
    你好呀
    你是机器人吗
    merhaba nasılsın
    görüşürüz
    안녕하세요
    tack så mycket
    hyvää huomenta
  self_contained: |
    17*23
    whats 15% of 260
    sqrt 1764
    1200/16
    2^12
    percent change from 80 to 92
    split 187 between 4
    3/8 as a decimal
    is 221 prime
    average of 4, 9 and 20
    round 7.8462 to 2dp
    999 + 1 + 456
    if i buy 7 pens at 1.20 whats the total
    solve 3x + 5 = 26
    area of a circle radius 6
    10 miles in km
    72f to c
    how many ounces in a pound
    5 ft 9 in cm
    seconds in a day
    2 gb in mb
    3 cups in ml
    1994 in roman numerals
    binary for 37
    an acre in square metres
    thank you in finnish
    translate good luck to german
    how do i say see you tomorrow in japanese
    what does carpe diem mean
    "la cuenta" in english
    french for spreadsheet
    put "the meeting is cancelled" into italian
    what's schadenfreude
    define median
    what is a foreign key in general
    meaning of ebitda
    explain standard deviation
    correlation vs causation
    whats a fiscal year
    what does csv stand for
    inner join vs left join
    definition of churn
    what is a percentile
    affect or effect, whats the rule
    synonym for big
    what is depreciation
    ubiquitous meaning
    whats a palindrome
    what does yoy stand for
    how is CAGR defined
    cuánto es 48 por 12
    qué significa efímero
    20 millas a kilómetros
    cómo se dice ventana en inglés
    qué es la varianza
    el 21% de 350
    was ist 144 durch 9
    was bedeutet Umsatz auf Englisch
    wie viel Zoll sind 30 cm
    erklär mir den Dreisatz
    was ist eine Primzahl
    19 Prozent von 80
    combien font 13 fois 14
    traduis bonjour en polonais
    c'est quoi une moyenne pondérée
    100 fahrenheit en celsius
    définition de sérendipité
    quanto é 250 menos 87
    o que significa PIB
    como se diz cachorro em francês
    quantos minutos tem um dia
    o que é um algoritmo
    radice quadrata di 81
    cosa vuol dire resilienza
    3 libbre in grammi
    come si dice grazie in tedesco
    hoeveel is 7 keer 68
    wat is een mediaan
    vertaal fiets naar het spaans
    hoeveel liter is een gallon
    ile to 15 procent z 900
    co znaczy słowo empatia
    jak jest po angielsku poniedziałek
    ile metrów ma mila
    сколько будет 36 на 11
    что такое дисперсия
    переведи яблоко на немецкий
    5 футов в метрах
    128の半分は
    標準偏差とは
    猫は英語で何
    1マイルは何キロ
    25乘以16等于多少
    什么是毛利率
    早上好用法语怎么说
    一公斤是多少磅
    81 bölü 3 kaç
    enflasyon nedir
    kitap ingilizcede ne demek
    평균이 무슨 뜻이야
