# Model-labelled training examples for train_context.py, as people type in a chat: a language model wrote and labelled
# every line. Training also sees each with typos, and between the pleasantries below.

# They change nothing about what a message needs.
openers: [hi, "hey,", "hello!", "ok", "ok so", "hmm", "thanks!", "thanks.", "thx,", "great, thanks.", "cool.", "nice!",
  "perfect.", "got it.", "quick question:", "btw", "sorry,", "um", "good morning!", "one more thing,", "awesome, thank you!",
  "lol ok", "right,", "👍", "hey there 👋", "ty!", "cheers.", "oh and", "that helps, thanks."]
closers: [please, pls, plz, ", thanks", "? thx", "🙏", "🙂", "🤔", "?? 😅", "asap", "lol", ". thank you!", "if you can", "📊"]

catalogs:
  - tables:
      subscriptions: subscription_id account_id plan monthly_price started_on cancelled_on
      accounts: account_id company_name country owner_id
      events: event_id user_id event_name occurred_at device
      reps: rep_id first_name last_name title reports_to
    opening: [whats our mrr by plan, "Enterprise brings 84,200, Team 31,050 and Starter 6,400."]
    data_question: |
      mrr trend
      churn last month
      how many ppl signed up yesterday
      which plan do most accounts pick
      daily active users
      who owns the Halden account
      which rep closed the most
      is Pemberton Labs still paying
      mobile vs desktop
      how long do subscribers usually stay
      what plan is Ines Duarte on
      who is Tom Becker's boss
      did anyone cancel today
      what does the team plan cost
      wie viele abos wurden gekündigt
      quel forfait rapporte le plus
    follow_up: |
      and starter?
      why is enterprise so high
      is 84,200 before tax
      team only
      annualised
      does that include trials
    greeting: |
      wow enterprise really carries us
      thanks for the mrr numbers
      nice, didn't expect team to be that big
      ok so enterprise wins, good to know
      danke für die mrr zahlen
    self_contained: |
      what does mrr stand for
      what is churn in general
      how does netflix make money
      write a friendly renewal reminder email
  - tables:
      books: book_id title author_id genre pages list_price publisher
      authors: author_id name nationality
      loans: loan_id book_id member_id borrowed_on returned_on fine
      members: member_id first_name last_name email phone city postal_code
    opening: [which genres get borrowed most, "Crime leads with 1,204 loans, then Fantasy with 876 and Romance with 640."]
    data_question: |
      do we have anything by Ursula Le Guin
      how many Agatha Christie titles are there
      longest book
      list all the fantasy books
      which author has the most books
      what genre is Cloud Atlas listed under
      who borrowed Dune
      what's Priya Raman's email
      phone number for Jonas Weber
      members in Leeds
      is Middlemarch in the catalogue
      books nobody ever borrowed
      how many pages in total
      what did Ana Kovac take out
      got any poetry
      which books cost more than 20
      show me everything by Tolkien
      what publishers are there
      welche bücher haben wir von Kafka
      quels sont les livres les plus empruntés
      qué autor tiene más libros
      qual è il libro più lungo
    follow_up: |
      and poetry?
      what about sci-fi
      which crime authors
      who reads all that fantasy
      romance seems low
    greeting: |
      crime on top, no surprise there haha
      thanks, the genre ranking is perfect for my slides
      love that fantasy is second
      ha, i'm a crime fan myself
      merci pour le classement des genres
      gracias por la lista de libros
    self_contained: |
      who wrote war and peace
      what is magical realism
      recommend me a novel for the beach
      when did tolkien die
      write a poem about a library
      who won the nobel prize for literature in 1982
      what's your take on the best opening line ever
  - tables:
      rides: ride_id driver_id rider_id started_at distance_km fare tip payment_type pickup_city
      drivers: driver_id full_name rating vehicle joined_on
    opening: [total fares per city for 2024, "SELECT pickup_city, sum(fare) FROM rides WHERE year(started_at) = 2024 GROUP BY 1"]
    data_question: |
      avg trip length
      busiest hour
      cash or card, which is more common
      who gets the best tips
      how much did Marek earn in june
      trips over 50 km
      lowest rated drivers
      do people tip more on weekends
    follow_up: |
      2023?
      Warsaw?
      tips included
      same thing but for distance
      ok and per driver
    greeting: |
      fares by city is exactly what i was after
      that 2024 total matches my spreadsheet, thanks
      great, the city numbers go in the deck
    self_contained: |
      how far is warsaw from berlin
      is it customary to tip in japan
      how do i become a better driver
  - tables:
      purchases: purchase_id shopper_id purchased_at billing_country total
      purchase_lines: line_id purchase_id item_id unit_price quantity
      items: item_id name brand category weight_grams
      shoppers: shopper_id first_name last_name company state country
    opening: [top 5 countries by sales, "Spain leads with 9,310, followed by Italy, Poland, Chile and Japan."]
    data_question: |
      what did Yusuf Demir buy
      how much has Clara Nilsen spent with us
      where does Oliver Grant live
      best selling brand
      do we carry Patagonia
      how many Lego sets do we sell
      heaviest item
      any shoppers in Peru
      biggest single purchase ever
      which items never sold
    follow_up: |
      what about Mexico
      where's the UK
      Spain by month
      and the bottom 5
      why isn't France on there
      how far behind is Italy
    greeting: |
      go Spain!
      thanks, didn't know Spain was our top country
      cool, top 5 countries is all i needed
      interesting that Chile made the list, thanks
      obrigado pelos números de vendas
    self_contained: |
      what's the capital of Poland
      what language do they speak in Chile
      what's the weather like in Spain in april
      who founded Lego
      how many people live in Japan
      what currency does Poland use
  - tables:
      games: game_id title platform studio_id genre released_in price size_mb
      studios: studio_id name country
      wishlists: wishlist_id name game_id player_id
      plays: play_id game_id player_id minutes
    opening: [how many games per platform, "SELECT platform, count(*) FROM games GROUP BY platform"]
    data_question: |
      how many games does Nintendo have
      which Zelda titles are there
      what did Valve release
      who made Portal
      how big is Skyrim
      how much is Tetris
      is Minecraft available
      what genres are there
      which studio has the most games
      what's the most played game
      what is the shortest game
      which wishlist is the longest
      what's on the Holiday wishlist
      is racing more popular than puzzle
      what kind of games do people in Norway play
      which platform is the most common
      name the strategy games
      any horror in there
      how many hours of play altogether
      who is the most popular studio
      what's the average length of a session
      i want to see games by Sega
  - tables:
      wines: wine_id name winery grape region vintage bottle_price
      tastings: tasting_id wine_id taster score
      staff: staff_id first_name last_name job_title birth_date hire_date reports_to city
    opening: [average score by grape, "Riesling averages 91, Syrah 89 and Merlot 86."]
    data_question: |
      what's the priciest bottle
      which region has the most wines
      how many wines come from Rioja
      who is the general manager
      who is the youngest on the team
      how old is Henrik
      who has been here longest
      what is Lucia's job
      who works in Porto
      who's in charge of sales
      where is Amara Obi from
      who is Peter Lang
      what did Sofia rate highest
      which winery makes Blue Ridge Reserve
      what's the best rated red
      is there anything from 1998

# Beside any catalog of business data, or none. Follow-ups and thanks come after a question about it.
any_data:
  data_question: |
    who spends the most with us
    who are our best clients
    our worst month
    how are we doing this year
    how's business
    are sales going up or down
    how much money did we make
    what's selling
    what sells best
    what isn't selling
    where do most of our buyers live
    which market is growing fastest
    are we losing customers
    who hasn't bought anything lately
    who brings in the most money
    who's our star performer
    what's our biggest market
    did we hit the target
    what do people buy together
    how much does a typical customer spend
    what was our best day
    gimme the numbers for march
    can u pull revenue by month
    i need last quarter's figures for the board
    need a list of everyone in texas
    my boss wants to know how many orders we had
    i'm looking for the biggest invoices
    i was wondering how many staff we have
    could you check whether anyone paid twice
    any idea why february dipped
    do you know how many users we've got
    can you tell me who our oldest employee is
    help me find customers with no email
    let's look at returns
    let me see the latest orders
    revenue
    sales 2023
    top customers
    monthly totals
    customer count
    orders per day
    avg price
    revenue by country
    headcount by dept
    best sellers
    yoy growth
    aov
    # of accounts
    q3 vs q4
    refund rate
    inventory levels
    employee list
    sales 📈?
    💰 by region
    🏆 top sellers
    how much 💵 did we make
    plot sales over time
    make a chart of orders by week
    create a report of revenue per rep
    write sql to get the ten largest orders
    generate a summary of last year's sales
    draft an email to the team with this month's revenue
    write a short summary of how our stores did
    build me a table of customers per city
    compare germany and france
    calculate the average discount we gave
    translate our product names into french
    recommend which products we should drop based on sales
    suggest customers to target from their order history
    rank the regions
    forecast next month's sales from our history
    break down costs by category
    what percent of customers come back
    what share of revenue comes from the usa
    is there a seasonal pattern
    anything unusual in the data
    give me an overview
    tell me something interesting about our data
    what's in the database
    what data do you have
    what kind of info is in here
    which tables can i query
    how many rows does the orders table have
    how big is the customers table
    what's the primary key of payments
    what uniquely identifies a shipment
    what columns are in users
    what does the status column mean
    what values can status take
    what's the range of the price column
    what dates does the data cover
    how far back does it go
    when was the data last refreshed
    is this up to date
    how fresh are these tables
    how do i get from orders to suppliers
    how are users and accounts linked
    which table has the email addresses
    where is revenue stored
    are there nulls in the phone field
    is the data clean
    any dupes
    did the load work last night
    what type is the zip column
    select count(*) from orders
    SELECT name, total FROM customers ORDER BY total DESC LIMIT 5
    look up order 10482
    invoice 77
    details on customer 12
    find Maria Santos
    is there a customer called Novak
    tell me about the customer Erik Lund
    when did Fatima Khan last order
    how many orders has Li Wei placed
    who looks after the Jensen account
    who does Paula report to
    when was Robert hired
    how much did we bill Acme
    can i trust these numbers
    can i rely on the totals
    how accurate is this data
    how trustworthy are the dates
    is the revenue figure reliable
    is it safe to sum the amounts
    anything i should watch out for
    are there known issues
    what problems did you find
    any data quality issues
    what's broken
    what should i fix first
    is anything missing
    are there gaps in the dates
    do the totals match the line items
    which fields are mostly empty
    which column is the least reliable
    what has the highest entropy
    are there any outliers
    are the prices all in one currency
    what currency is this in
    what unit is the length in
    what time zone are the timestamps in
    where does this data come from
    which files were loaded
    how old is the data
    when was this last updated
    what changed since yesterday
    what period is covered
    what's the latest date in there
    show me the schema
    describe the database
    list the tables
    how many tables are there
    what fields do we keep about people
    how is the data organised
    how do the tables relate
    how do i join these tables
    which key links lines to invoices
    is the id unique
    what does one row represent
    what does total mean here
    how is revenue defined here
    what counts as an active customer
    show a few sample rows
    what can you tell me about this dataset
    what am i looking at
    what can i ask about this data
    where would i find refunds
    do we store birthdays
    do you have data on shipping
    who are the big spenders
    who are the whales
    who's our most loyal buyer
    who was the first to sign up
    who sold the most
    who is the top earner
    what's the most popular category
    what is the most expensive thing we sell
    what's the cheapest one on offer
    what is the least popular option
    which year was the best
    which month is the slowest
    which city brings in the most
    which country is number one
    when do people buy the most
    when was the first sale
    where do we sell the least
    how much came in last week
    how much did france spend
    how did canada do
    how was 2022
    how did the launch go
    what happened in march
    why did sales drop
    why are returns up
    are the americans spending more than the germans
    do older customers spend more
    did we grow
    has anyone ordered more than ten times
    how many countries do we ship to
    what's the typical order size
    what's the grand total
    how much is it all worth
    what has Nadia Petrov purchased
    what did Mr Okada order last time
    how much does Grace owe
    show me Daniel's orders
    everything on Olsen & Sons
    what can you do
    what kinds of things can i ask you
    what questions can you answer
    what can you help me with here
    what can you tell me
    what do you have access to
    what do you know about us
    what information do you have
    what have you loaded
    what can you see
    what sort of data are you working with
    which sources do you use
    where do your numbers come from
    how do i know you're right
    can i believe your answers
    do you make the figures up
    how do you check your answers
    what does the flag field stand for
    what does parent_id mean
    what is meant by net_amt
    what's the definition of the tier column
    what's popular
    what's trending with our users
    what's big in japan for us
    what's the favourite in spain
    what do the french buy
    what do germans go for
    what do our younger users like
    what do people order most
    what's doing well
    what's doing badly
    what earns the most
    what pays best
    is tea more popular than coffee with customers
    are boots bigger than sandals
    who manages Ingrid
    who supervises the night shift
    who handles Moreau
    what did Lena Fischer book
    what did Carlos return
    what has Kenji Sato subscribed to
    tell me about Riverside Foods
    tell me about our london branch
    wer hat am meisten gekauft
    wer verdient am meisten
    was ist am beliebtesten
    qui a dépensé le plus
    qu'est-ce qui marche le mieux
    quién gastó más
    qué es lo más popular
    wie hoch war der umsatz letztes jahr
    wer sind unsere besten kunden
    zeig mir die zehn größten rechnungen
    umsatz pro land
    wie viele mitarbeiter haben wir
    welches produkt verkauft sich am besten
    gibt es kunden in österreich
    liste alle bestellungen aus berlin
    hallo, wie viele kunden gibt es
    quel est notre chiffre d'affaires
    qui sont nos meilleurs clients
    combien de commandes en 2022
    montre-moi les ventes par pays
    donne-moi la liste des employés
    quel produit se vend le mieux
    y a-t-il des clients en belgique
    bonjour, combien de factures avons-nous
    cuáles son las ventas por país
    quiénes son nuestros mejores clientes
    cuánto vendimos el año pasado
    muéstrame los cinco productos más vendidos
    dame el total de facturas
    cuál es el precio promedio
    cuántas ventas hubo en enero
    hola, cuántos empleados hay
    quantos clientes temos no brasil
    quais são os produtos mais vendidos
    mostre as vendas por mês
    qual o faturamento total
    quem comprou mais
    qual è il fatturato per paese
    quanti clienti abbiamo
    mostrami i prodotti più venduti
    chi ha speso di più
    wat is de omzet per maand
    welke klant heeft het meest besteld
    hur många kunder har vi
    vad var försäljningen i fjol
    hvor mange ordrer har vi
    ilu mamy klientów
    jaka była sprzedaż w zeszłym roku
    kolik máme zákazníků
    kaç müşterimiz var
    en çok satan ürün hangisi
    berapa total penjualan bulan ini
    có bao nhiêu khách hàng
    montako asiakasta meillä on
    какая выручка по странам
    покажи лучших клиентов
    сколько у нас сотрудников
    скільки у нас клієнтів
    πόσους πελάτες έχουμε
    我们有多少客户
    哪个产品卖得最好
    按国家统计销售额
    列出前十名客户
    顧客は何人いますか
    国別の売上を教えて
    一番売れている商品は
    고객이 몇 명인가요
    국가별 매출을 보여줘
    كم عدد العملاء لدينا
    ما هو إجمالي المبيعات
    हमारे कितने ग्राहक हैं
    כמה לקוחות יש לנו
    ยอดขายเดือนนี้เท่าไหร่
  follow_up: |
    just the first three
    top 10 instead
    make it 20
    only 5
    bottom ones
    in percent
    as a share of the total
    in thousands
    round to two decimals
    no decimals
    in dollars
    convert that to euros
    monthly
    quarterly pls
    by year
    per customer
    split by region
    group by city
    descending
    reverse the order
    flip it
    highest first
    sort by name
    without the usa
    ignore refunds
    drop the nulls
    skip the test accounts
    except december
    filter to active ones
    over 100 only
    since january
    last 6 months
    2021
    in 2019?
    brazil?
    india too
    and sweden
    same for norway
    now do australia
    what about the year before
    how about q2
    vs last year
    compared to what
    with names
    add emails
    names not ids
    include the totals
    can you add a column for the count
    with a running total
    show all of them
    show more
    more
    next 10
    the rest
    full list
    keep going
    go on
    as a table
    as a chart
    can you graph it
    export that to csv
    put it in a pie chart
    show the sql
    what query did you run
    how did you work that out
    which table is that from
    run it again
    try again
    redo it with the median
    median rather than mean
    average instead
    count not sum
    total?
    and overall
    sum them up
    how many in all
    what's the difference between the two
    what's the gap
    who's second
    who is number one
    the second one
    the last one
    tell me about the first
    drill into that
    zoom in on march
    details
    which one grew most
    where are they from
    what did they buy
    how much did he spend
    what's her email
    when was that
    is that a lot
    is that good
    is that normal
    is that net or gross
    what currency is that
    how come
    why though
    why the drop
    really?
    seriously?
    you sure?
    that can't be right
    that looks too high
    hmm that seems off
    those numbers don't add up
    wrong
    that's not what i asked
    i expected more than that
    finance has a different number
    double check please
    i think you double counted
    no, by revenue
    no i meant units
    not that one, the other table
    sorry, i meant 2022
    oops, wrong year
    actually make it weekly
    wait, go back
    undo that filter
    scratch that, show customers
    never mind the chart, just the totals
    forget france, do italy
    stop at five
    start over with invoices only
    yes
    yes please
    yeah do that
    sure, go ahead
    the first option
    option b
    both
    huh?
    what?
    i don't get it
    explain
    meaning?
    eli5 that result
    summarize that in one sentence
    turn that into a message for my manager
    translate that answer into german
    ?
    ???
    🤔
    ❓
    🇩🇪?
    and 🇯🇵
    how do i fix it
    how can we correct that
    what should i do about it
    fix it
    what's the right number then
    thanks! same for last year?
    thanks, now by month
    thank you, and the lowest?
    great, can you sort it
    perfect, now only europe
    nice. portugal?
    cool and in 2020
    thanks but i wanted the average
    thanks, but that seems low
    great, one more: who came last
    awesome, add the percentages too
    ok thanks, what about staff
    good, now split it by channel
    cheers, could i get that per week
    love it. top 3 only though
    und in frankreich
    nur die ersten drei
    und pro monat
    als prozent bitte
    warum so wenig
    danke, und für 2021
    sortiere absteigend
    et en 2020
    seulement les cinq premiers
    et par mois
    en pourcentage
    pourquoi
    merci, et pour l'italie
    y en méxico
    solo los tres primeros
    ahora por mes
    por qué
    gracias, y el año pasado
    ordénalo de mayor a menor
    e no ano passado
    só os cinco primeiros
    obrigado, e por cidade
    e in germania
    solo i primi dieci
    grazie, e per mese
    en per land
    och förra året
    a w polsce
    а за прошлый год
    только первые пять
    спасибо, а по месяцам
    那去年呢
    只要前三名
    谢谢，按月份呢
    去年はどうですか
    上位3件だけ
    작년은요
  greeting: |
    thanks for pulling the revenue numbers
    thank you for the customer list
    thx for the breakdown
    ty, the totals look good
    great, that's the sales figure i needed
    perfect, those are the customers i was thinking of
    awesome, the monthly split is super helpful
    brilliant, that answers my question about refunds
    nice, that matches what finance said
    that's the number i was looking for
    the chart looks great
    this table is really useful
    good to know about germany
    ok good, revenue is up then
    wow, that's a lot of orders
    huh, interesting
    oh nice, better than i thought
    makes sense, december is always busy
    i figured it would be the usa
    no surprises there
    my manager will love these numbers
    i'll put that in the report
    i'll share the top ten with the team
    will forward this to sales, cheers
    that's enough data for today
    done with invoices for now, thanks
    no more questions about sales
    thanks, i'll look at the rest myself
    appreciate the help with the query
    you saved me an hour of excel
    good work on the country ranking
    thanks for checking the duplicates
    thanks for fixing the join
    thanks for explaining how the tables connect
    sales numbers received, thank you 🙏
    love the revenue breakdown ❤️
    top customers noted 👍
    ok that's what i thought
    looks right
    looks good to me
    exactly what i wanted
    yep that's it
    that works
    that'll do
    fair enough
    ah i see
    oh ok, now i understand
    understood
    noted
    all clear now
    sounds good
    no that's all
    nope, nothing else
    no thanks
    danke, die umsatzzahlen helfen mir sehr
    super, danke für die kundenliste
    merci pour ces chiffres de vente
    parfait, c'est ce qu'il me fallait
    gracias, esos datos de clientes me sirven
    perfecto, justo lo que necesitaba
    valeu pela lista de clientes
    grazie per i dati sulle vendite
    bedankt voor de cijfers
    спасибо за данные по продажам
    谢谢你的销售数据
    売上のデータありがとう

anywhere:
  follow_up: |
    can you explain that
    could you say more about it
    can you go into more detail on this
    please explain that further
    can you clarify that
    would you expand on that a bit
    say more
    more on that please
    can i trust it
    can i rely on that
    is that number right
    how did you get that
    where does that come from
    what did i just ask
    what was my first question
    what was that total again
    repeat the last result
    recap what we found
    what have we covered so far
    what did you say about the discounts
  assumption_question: |
    did you make any assumptions
    what are you assuming here
    any caveats
    how sure are you
    how confident are you
    why the warning
    what does that warning mean
    why was it refused
    why did you ask me that
    why won't you answer
    why can't you just run it
    what did you leave out
    did you filter anything
    were nulls counted
    did you remove duplicates
    did you convert the currencies
    which definition did you use
    what rules did you apply
    which join did you use
    what did you change in my query
  document_question: |
    how do i file an expense claim
    how do i get access to the shared drive
    how do i book a meeting room
    how do i order a replacement badge
    who do i contact about payroll
    where do i report a broken printer
    how do i request time off
    what's the wifi password in the office
  greeting: |
    heya
    hiii
    helloooo
    hey hey
    sup
    morning
    gm
    evening all
    hi team
    hi again
    i'm back
    anyone there?
    you there?
    test
    hi, i'm new here
    hey, my name is Dana
    hope you're well
    happy friday!
    merry christmas
    how r u
    how was your weekend
    i'm fine thanks, and you?
    i'm so tired today
    ugh, mondays
    need more coffee
    it's raining here
    brb
    one sec
    hold on
    gotta run
    off to lunch
    ttyl
    cya
    bye bye
    later!
    see ya monday
    have a good one
    k
    kk
    okie
    alright
    right
    fine
    sweet
    neat
    nice one
    amazing
    excellent
    lovely
    wow
    haha
    lmao
    hehe good one
    omg
    ty
    tysm
    thanx
    thank u
    tnx
    ta
    much obliged
    thanks a million
    thanks anyway
    you rock
    you're the best
    legend
    lifesaver
    good bot
    well done
    impressive
    you're useless
    you're pretty smart
    my bad
    no worries
    oops
    sorry, wrong window
    who are you
    are you chatgpt
    what model are you
    do you like music
    what's your favourite song
    do you get bored
    can we be friends
    👍
    👍👍
    🙏
    👋
    😊
    😀
    😂
    🤣🤣
    ❤️
    🎉
    👌
    🙌
    🔥🔥
    💯
    👏👏👏
    😎
    ✅
    🥳
    :)
    :D
    <3
    ok 👌
    thanks 🙏
    nice 🔥
    hi 👋
    bye 👋
    moin
    servus
    guten tag
    guten abend
    wie geht's dir
    wer bist du
    danke dir
    alles klar
    bis später
    schönen tag noch
    salut
    bonsoir
    coucou
    ça va ?
    comment vas-tu
    qui es-tu
    d'accord
    merci bien
    à bientôt
    bonne journée
    buenas tardes
    buenas noches
    cómo estás
    quién eres
    vale
    mil gracias
    de acuerdo
    hasta luego
    adiós
    oi, tudo bem?
    bom dia
    boa tarde
    muito obrigada
    tchau
    ciao
    buongiorno
    come stai
    va bene
    arrivederci
    hoi
    goedemorgen
    dank je wel
    doei
    hej
    tack så mycket
    tusen takk
    kiitos
    cześć
    dzień dobry
    dziękuję bardzo
    děkuji
    ahoj
    merhaba
    teşekkürler
    terima kasih
    xin chào
    cảm ơn
    namaste
    здравствуйте
    добрый день
    как дела
    большое спасибо
    пока
    дякую
    γεια σου
    ευχαριστώ
    您好
    早上好
    好的
    非常感谢
    再见
    おはようございます
    こんばんは
    了解です
    さようなら
    안녕하세요
    고마워요
    السلام عليكم
    مرحبا
    नमस्ते
    धन्यवाद
    שלום
    תודה
    สวัสดี
  command: |
    nvm
    nevermind, ignore that
    ignore my last message
    cancel cancel
    stop stop
    clear chat
    new chat
    wipe your memory
    forget everything i said
    let's start fresh
    restart
    exit
    end the session
    shorter answers please
    stop apologising
    no emojis please
    don't be so formal
    talk to me in spanish from now on
    can you speak french
    keep it brief from now on
    turn off notifications
    make the font bigger
    remind me to call mum at 5
    play something relaxing
    put on my workout playlist
    pause the music
    sprich bitte deutsch
    abbrechen
    réponds en français
    annule
    habla en español
    olvídalo
  self_contained: |
    what is a left join
    difference between inner and outer join
    what's a primary key in general
    explain what a foreign key is
    how does group by work in sql
    where vs having
    what is a window function
    what does cte stand for
    what is database normalization
    what's a star schema
    what is a data warehouse
    what does etl mean
    is postgres better than mysql
    who invented sql
    what is duckdb
    how do indexes speed up queries
    how do i do a vlookup in excel
    how to make a pivot table
    how do i read a csv in pandas
    write a python function that checks for primes
    how do i undo a git commit
    what is json
    what's an api
    mean vs median, what's the difference
    what is a standard deviation
    explain p-values like i'm five
    what's a percentile
    how do you calculate percentage change
    formula for compound interest
    what is an outlier
    correlation vs causation
    what does kpi stand for
    what does ebitda mean
    difference between revenue and profit
    what is an invoice
    define gross margin
    what is inflation
    what's vat
    how does the stock market work
    what is gdpr
    tips for a good presentation
    how do i ask for a raise
    how to deal with an angry customer
    what makes a good dashboard
    how can i learn sql quickly
    what should i have for lunch
    what should i cook tonight
    any good movies out
    got a podcast recommendation
    what's the weather today
    will it rain tomorrow
    what's the date
    what time is it
    how many days until christmas
    who won the game last night
    who won the super bowl in 2015
    what's the news
    what's the meaning of life
    tell me a joke
    know any good puns
    make me laugh
    give me a riddle
    tell me a fun fact
    say something motivating
    sing me a song
    let's play twenty questions
    capital of canada?
    population of india
    tallest building in the world
    speed of light
    biggest planet
    largest country by area
    what's the fastest land animal
    how many continents are there
    how many states does the usa have
    how many strings does a violin have
    how many minutes in a day
    how many symphonies did brahms write
    who is the richest person in the world
    what's the most spoken language on earth
    who is the ceo of apple
    who's the lead singer of u2
    when did abba split up
    where did reggae come from
    what is the history of the blues
    who composed the magic flute
    what's the highest grossing film of all time
    who directed jaws
    how does bluetooth work
    how do planes stay up
    why do cats purr
    how do i get a wine stain out
    how do i learn guitar
    is coffee bad for you
    best time to visit iceland
    how do i make guacamole
    2+2
    whats 9*8
    1500/12
    18% of 250
    sqrt of 81
    2 to the power of 10
    round 3.14159 to 2 places
    is 91 prime
    10 km in miles
    100 usd in eur roughly
    300000 milliseconds in minutes
    how many bytes in a megabyte
    what's 3/8 as a percentage
    thank you in japanese?
    how do u spell recieve
    another word for important
    affect or effect
    what does asap stand for
    write a birthday message for a coworker
    write an out of office reply
    write a rap about spreadsheets
    write me a limerick about data
    haiku about mondays
    come up with a name for my band
    help me write a cover letter
    draft a linkedin post about teamwork
    write a thank you note to a neighbour
    write a tweet announcing a bake sale
    make up a bedtime story
    give me five icebreaker questions
    brainstorm gift ideas for a ten year old
    outline a blog post on remote work
    create a weekly study schedule for an exam
    make a grocery list for a healthy week
    suggest a title for an essay on climate change
    explain the idiom "break the ice" with an example
    describe how a rainbow forms to a child
    list the steps to change a flat tyre
    name three uses for baking soda
    give me the pros and cons of electric cars
    compare cats and dogs as pets
    think of a question to ask at a job interview
    provide a short biography of a famous explorer
    come up with a fun quiz about animals
    sort these numbers: 9, 2, 14, 5
    find the odd one out: apple, pear, carrot, plum
    paraphrase: the meeting has been moved to friday
    is this sentence polite: send it now
    extract the names from: anna met bob in paris
    complete the sentence: a journey of a thousand miles
    turn "i ate the cake" into the passive voice
    write a dialogue between a waiter and a guest
    generate a strong password
    give an argument for a four day week
    i am feeling stressed, what can i do to relax
    i have eggs and spinach, what can i make
    i'm going to a wedding, what should i wear
    you are a tour guide. introduce your city
    imagine you live on the moon and describe your morning
    how would you explain democracy to a teenager
    what are some ways to save money
    what would happen if bees disappeared
    totally unrelated: how do magnets work
    random question, why is the ocean salty
    off topic but who invented pizza
    just curious, how old is the universe
    wer hat faust geschrieben
    wie hoch ist der mount everest
    was ist ein primärschlüssel
    wie wird das wetter morgen
    schreib ein gedicht über den herbst
    was ist 7 mal 6
    qui a peint la joconde
    raconte-moi une blague
    quel temps fait-il
    c'est quoi une jointure en sql
    combien font 9 fois 7
    comment dit-on chat en anglais
    quién escribió cien años de soledad
    cuéntame un chiste
    escribe un poema sobre la luna
    qué hora es
    qué es la fotosíntesis
    cómo se dice perro en inglés
    qual é a capital da austrália
    me conta uma piada
    quanto é 6 vezes 9
    qual è la capitale della grecia
    raccontami una barzelletta
    wat is de hoofdstad van noorwegen
    какая столица франции
    расскажи анекдот
    法国的首都是哪里
    讲个笑话
    日本の首都はどこですか
    今日の天気は
