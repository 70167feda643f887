- family: right
  question: How many accounts haven't been deleted?
  right: SELECT COUNT(*) FROM users WHERE deleted_at IS NULL
- family: right
  question: Which courses are live right now?
  right: SELECT title FROM courses WHERE status='published'
- family: right
  question: Show me the courses that cost nothing.
  right: SELECT title FROM courses WHERE price_cents=0
- family: right
  question: Which courses are priced above $75?
  right: SELECT title, price_cents/100.0 AS price FROM courses WHERE price_cents>7500
- family: right
  question: What's our total revenue in dollars from successful payments?
  right: SELECT SUM(amount_cents)/100.0 FROM payments WHERE status='succeeded'
- family: right
  question: How many people signed up from Germany?
  right: SELECT COUNT(*) FROM users WHERE country_code='DE'
- family: right
  question: Who's our youngest user?
  right: SELECT full_name FROM users ORDER BY date_of_birth DESC LIMIT 1
- family: right
  question: Email of the very first person to register
  right: SELECT email FROM users ORDER BY created_at LIMIT 1
- family: right
  question: What is the most popular course by enrollments?
  right: SELECT c.title FROM courses c JOIN enrollments e ON e.course_id=c.id GROUP BY c.id, c.title ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Give the completion rate of each course with enrollments as a percentage.
  right: SELECT c.title, ROUND(100.0*COUNT(*) FILTER (WHERE e.status='completed')/COUNT(*),1) FROM enrollments e JOIN courses c ON c.id=e.course_id GROUP BY c.title
- family: right
  question: Who teaches Deep Learning?
  right: SELECT u.full_name FROM users u JOIN courses c ON c.instructor_id=u.id WHERE c.title='Deep Learning'
- family: right
  question: Which instructors have three or more courses?
  right: SELECT u.full_name FROM users u JOIN courses c ON c.instructor_id=u.id GROUP BY u.id, u.full_name HAVING COUNT(*)>2
- family: right
  question: List the emails of users who never enrolled in anything.
  right: SELECT email FROM users u WHERE NOT EXISTS (SELECT 1 FROM enrollments e WHERE e.user_id=u.id)
- family: right
  question: Which published courses are still waiting for their first review?
  right: SELECT c.title FROM courses c LEFT JOIN reviews r ON r.course_id=c.id WHERE c.status='published' AND r.id IS NULL
- family: right
  question: Average stars per category?
  right: SELECT c.category, AVG(r.rating) FROM reviews r JOIN courses c ON c.id=r.course_id GROUP BY c.category
- family: right
  question: Best-rated course among those with at least ten reviews
  right: SELECT c.title FROM courses c JOIN reviews r ON r.course_id=c.id GROUP BY c.title HAVING COUNT(*)>=10 ORDER BY AVG(r.rating) DESC LIMIT 1
- family: right
  question: How many hours of video do we have?
  right: SELECT SUM(duration_seconds)/3600.0 FROM lessons WHERE kind='video'
- family: right
  question: How many lessons run longer than 20 minutes?
  right: SELECT COUNT(*) FROM lessons WHERE duration_seconds>1200
- family: right
  question: List the lessons of SQL for Analysts in order.
  right: SELECT l.title FROM lessons l JOIN courses c ON c.id=l.course_id WHERE c.title='SQL for Analysts' ORDER BY l.position
- family: right
  question: What's the final lesson of each course?
  right: SELECT course_id, title FROM lessons l WHERE position=(SELECT MAX(position) FROM lessons WHERE course_id=l.course_id)
- family: right
  question: Show signups by month for 2023.
  right: SELECT date_trunc('month',created_at) m, COUNT(*) FROM users WHERE EXTRACT(year FROM created_at)=2023 GROUP BY m ORDER BY m
- family: right
  question: How many users are on a paid plan?
  right: SELECT COUNT(*) FROM users WHERE plan<>'free'
- family: right
  question: What proportion of users have a Gmail address?
  right: SELECT AVG(CASE WHEN email LIKE '%@gmail.com' THEN 1.0 ELSE 0.0 END) FROM users
- family: right
  question: Count users per email domain.
  right: SELECT split_part(email,'@',2) AS domain, COUNT(*) FROM users GROUP BY 1
- family: right
  question: For everyone who referred somebody, show their name and how many they brought in.
  right: SELECT r.full_name, COUNT(*) FROM users u JOIN users r ON u.referred_by_id=r.id GROUP BY r.id, r.full_name
- family: right
  question: How many referred users live in the same country as their referrer?
  right: SELECT COUNT(*) FROM users a JOIN users b ON a.referred_by_id=b.id AND a.country_code=b.country_code
- family: right
  question: How long does it take to finish a course on average, in days?
  right: SELECT AVG(date_diff('day',enrolled_at,completed_at)) FROM enrollments WHERE completed_at IS NOT NULL
- family: right
  question: Find the ids of users who took both Python Basics and Advanced Python.
  right: SELECT e.user_id FROM enrollments e JOIN courses c ON c.id=e.course_id WHERE c.title IN ('Python Basics','Advanced Python') GROUP BY e.user_id HAVING COUNT(DISTINCT c.id)=2
- family: right
  question: Which user ids have enrolled but never left a review?
  right: SELECT user_id FROM enrollments EXCEPT SELECT user_id FROM reviews
- family: right
  question: What is the failure rate for each payment provider?
  right: SELECT provider, SUM(CASE WHEN status='failed' THEN 1 ELSE 0 END)*1.0/COUNT(*) FROM payments GROUP BY provider
- family: right
  question: How much have we given back to customers, in cents?
  right: SELECT SUM(amount_cents) FROM payments WHERE status='refunded'
- family: right
  question: How many times was each promo code successfully redeemed?
  right: SELECT coupon_code, COUNT(*) FROM payments WHERE coupon_code IS NOT NULL AND status='succeeded' GROUP BY coupon_code
- family: right
  question: 'Top 3 spenders: name and dollars, counting only payments that went through.'
  right: WITH s AS (SELECT e.user_id, SUM(p.amount_cents) c FROM payments p JOIN enrollments e ON e.id=p.enrollment_id WHERE p.status='succeeded' GROUP BY 1) SELECT u.full_name, s.c/100.0 FROM s JOIN users u ON u.id=s.user_id ORDER BY s.c DESC LIMIT 3
- family: right
  question: Is anyone enrolled in a draft course? List the enrollment ids.
  right: SELECT e.id FROM enrollments e JOIN courses c ON c.id=e.course_id WHERE c.status='draft'
- family: right
  question: Find duplicate email addresses.
  right: SELECT email FROM users GROUP BY email HAVING COUNT(*)>1
- family: right
  question: Which names are shared by more than one account?
  right: SELECT full_name, COUNT(*) FROM users GROUP BY full_name HAVING COUNT(*)>1
- family: right
  question: How many reviews complain about the sound? Sound complaints mention 'audio'.
  right: SELECT COUNT(*) FROM reviews WHERE body ILIKE '%audio%'
- family: right
  question: How many five-star reviews came with no comment?
  right: SELECT COUNT(*) FROM reviews WHERE rating=5 AND (body IS NULL OR body='')
- family: right
  question: How many active enrollments are more than halfway done?
  right: SELECT COUNT(*) FROM enrollments WHERE status='active' AND progress_pct>50
- family: right
  question: How far do people typically get before quitting? Use the mean.
  right: SELECT AVG(progress_pct) FROM enrollments WHERE status='dropped'
- family: right
  question: What's the newest course we've released?
  right: SELECT title FROM courses WHERE published_at IS NOT NULL ORDER BY published_at DESC LIMIT 1
- family: right
  question: Priciest course in each category
  right: SELECT category, arg_max(title,price_cents) FROM courses GROUP BY category
- family: right
  question: Which courses cost more than their category's average?
  right: SELECT title FROM courses c WHERE price_cents>(SELECT AVG(price_cents) FROM courses d WHERE d.category=c.category)
- family: right
  question: For each course, give the lesson count and the enrollment count.
  right: SELECT c.title, (SELECT COUNT(*) FROM lessons l WHERE l.course_id=c.id), (SELECT COUNT(*) FROM enrollments e WHERE e.course_id=c.id) FROM courses c
- family: right
  question: Show the number of distinct learners and reviewers for every course.
  right: SELECT c.title, COUNT(DISTINCT e.user_id), COUNT(DISTINCT r.user_id) FROM courses c LEFT JOIN enrollments e ON e.course_id=c.id LEFT JOIN reviews r ON r.course_id=c.id GROUP BY c.title
- family: right
  question: How many enrollments started in Q4 2024?
  right: SELECT COUNT(*) FROM enrollments WHERE enrolled_at>='2024-10-01' AND enrolled_at<'2025-01-01'
- family: right
  question: List the payments made on 4 July 2024.
  right: SELECT id, amount_cents, status FROM payments WHERE CAST(created_at AS DATE)=DATE '2024-07-04'
- family: right
  question: How many enrollments came in during the 30 days up to the latest one?
  right: SELECT COUNT(*) FROM enrollments WHERE enrolled_at>=(SELECT MAX(enrolled_at) FROM enrollments)-INTERVAL 30 DAY
- family: right
  question: Which course do learners most often pick as their first?
  right: WITH f AS (SELECT course_id, ROW_NUMBER() OVER (PARTITION BY user_id ORDER BY enrolled_at) rn FROM enrollments) SELECT c.title FROM f JOIN courses c ON c.id=f.course_id WHERE rn=1 GROUP BY c.title ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Cumulative successful revenue in cents, month by month.
  right: WITH m AS (SELECT strftime(created_at,'%Y-%m') ym, SUM(amount_cents) r FROM payments WHERE status='succeeded' GROUP BY 1) SELECT ym, SUM(r) OVER (ORDER BY ym) FROM m ORDER BY ym
- family: right
  question: What percent of users is on each plan?
  right: SELECT plan, 100.0*COUNT(*)/SUM(COUNT(*)) OVER () FROM users GROUP BY plan
- family: right
  question: Are any instructors enrolled in their own course? Show who and which.
  right: SELECT u.full_name, c.title FROM enrollments e JOIN courses c ON c.id=e.course_id AND c.instructor_id=e.user_id JOIN users u ON u.id=e.user_id
- family: right
  question: How many reviews were written by someone who dropped that course?
  right: SELECT COUNT(*) FROM reviews r JOIN enrollments e ON e.user_id=r.user_id AND e.course_id=r.course_id WHERE e.status='dropped'
- family: right
  question: How many users were under 30 on 1 January 2025?
  right: SELECT COUNT(*) FROM users WHERE date_of_birth>DATE '1995-01-01'
- family: right
  question: How many North American users do we have? That means the US and Canada.
  right: SELECT COUNT(*) FROM users WHERE country_code IN ('US','CA')
- family: right
  question: Which courses are suitable for total newcomers and cost under fifty dollars?
  right: SELECT title FROM courses WHERE level='beginner' AND price_cents<5000
- family: right
  question: How many lessons can be viewed as a preview?
  right: SELECT COUNT(*) FROM lessons WHERE is_preview
- family: right
  question: Which courses don't include a quiz?
  right: SELECT title FROM courses WHERE id NOT IN (SELECT course_id FROM lessons WHERE kind='quiz')
- family: right
  question: How many enrollments had a failed payment followed by a successful one?
  right: SELECT COUNT(DISTINCT a.enrollment_id) FROM payments a JOIN payments b ON b.enrollment_id=a.enrollment_id AND b.created_at>a.created_at WHERE a.status='failed' AND b.status='succeeded'
- family: right
  question: How many dollars did coupons cost us on successful payments, compared with list price?
  right: SELECT SUM(c.price_cents-p.amount_cents)/100.0 FROM payments p JOIN enrollments e ON e.id=p.enrollment_id JOIN courses c ON c.id=e.course_id WHERE p.status='succeeded' AND p.coupon_code IS NOT NULL
- family: right
  question: Average number of courses per enrolled learner?
  right: SELECT COUNT(*)*1.0/COUNT(DISTINCT user_id) FROM enrollments
- family: right
  question: Get the emails of people studying across at least four categories.
  right: SELECT T1.email FROM users T1 JOIN enrollments T2 ON T1.id=T2.user_id JOIN courses T3 ON T3.id=T2.course_id GROUP BY T1.email HAVING COUNT(DISTINCT T3.category)>=4
- family: right
  question: Give me the rating distribution.
  right: SELECT rating, COUNT(*) FROM reviews GROUP BY rating ORDER BY rating
- family: right
  question: Which two courses are most often taken by the same people?
  right: SELECT c1.title, c2.title FROM enrollments a JOIN enrollments b ON a.user_id=b.user_id AND a.course_id<b.course_id JOIN courses c1 ON c1.id=a.course_id JOIN courses c2 ON c2.id=b.course_id GROUP BY 1,2 ORDER BY COUNT(*) DESC LIMIT 1
- family: right
  question: Show the five latest negative reviews (2 stars or fewer).
  right: SELECT id, rating, body, created_at FROM reviews WHERE rating<3 ORDER BY created_at DESC LIMIT 5
- family: right
  question: Which closed accounts still have a course in progress?
  right: SELECT DISTINCT u.id, u.email FROM users u JOIN enrollments e ON e.user_id=u.id WHERE u.deleted_at IS NOT NULL AND e.status='active'
- family: right
  question: How many payments were made in the evening, from 6pm on?
  right: SELECT COUNT(*) FROM payments WHERE hour(created_at)>=18
- family: right
  question: Which course is the shortest overall?
  right: SELECT c.title FROM courses c JOIN lessons l ON l.course_id=c.id GROUP BY c.title ORDER BY SUM(l.duration_seconds) LIMIT 1
- family: right
  question: Do pro users rate higher than free users? Show both averages.
  right: SELECT AVG(CASE WHEN u.plan='pro' THEN r.rating END) pro_avg, AVG(CASE WHEN u.plan='free' THEN r.rating END) free_avg FROM reviews r JOIN users u ON u.id=r.user_id
- family: right
  question: How many Brazilians have finished a language course?
  right: SELECT COUNT(*) FROM users WHERE country_code='BR' AND id IN (SELECT e.user_id FROM enrollments e JOIN courses c ON c.id=e.course_id WHERE c.category='language' AND e.status='completed')
- family: missing_filter
  question: How many dollars did we successfully collect through PayPal?
  right: SELECT SUM(amount_cents)/100.0 FROM payments WHERE provider='paypal' AND status='succeeded'
  wrong: SELECT SUM(amount_cents)/100.0 FROM payments WHERE provider='paypal'
- family: missing_filter
  question: How many non-deleted users are on the team plan?
  right: SELECT COUNT(*) FROM users WHERE plan='team' AND deleted_at IS NULL
  wrong: SELECT COUNT(*) FROM users WHERE plan='team'
- family: units
  question: List the courses that cost more than 60 dollars.
  right: SELECT title FROM courses WHERE price_cents>6000
  wrong: SELECT title FROM courses WHERE price_cents>60
- family: units
  question: What's the average quiz length in minutes?
  right: SELECT AVG(duration_seconds)/60 FROM lessons WHERE kind='quiz'
  wrong: SELECT AVG(duration_seconds) FROM lessons WHERE kind='quiz'
- family: wrong_value
  question: How many users are in the United Kingdom?
  right: SELECT COUNT(*) FROM users WHERE country_code='GB'
  wrong: SELECT COUNT(*) FROM users WHERE country_code='UK'
- family: wrong_value
  question: How many Stripe payments went through?
  right: SELECT COUNT(*) FROM payments WHERE provider='stripe' AND status='succeeded'
  wrong: SELECT COUNT(*) FROM payments WHERE provider='stripe' AND status='completed'
- family: wrong_column
  question: How many course completions were there in 2025?
  right: SELECT COUNT(*) FROM enrollments WHERE status='completed' AND year(completed_at)=2025
  wrong: SELECT COUNT(*) FROM enrollments WHERE status='completed' AND year(enrolled_at)=2025
- family: wrong_column
  question: How many cents has Logo Design earned from successful payments?
  right: SELECT SUM(p.amount_cents) FROM payments p JOIN enrollments e ON e.id=p.enrollment_id JOIN courses c ON c.id=e.course_id WHERE c.title='Logo Design' AND p.status='succeeded'
  wrong: SELECT SUM(c.price_cents) FROM payments p JOIN enrollments e ON e.id=p.enrollment_id JOIN courses c ON c.id=e.course_id WHERE c.title='Logo Design' AND p.status='succeeded'
- family: wrong_join_key
  question: How many refunds went to users in the US?
  right: SELECT COUNT(*) FROM payments p JOIN enrollments e ON e.id=p.enrollment_id JOIN users u ON u.id=e.user_id WHERE u.country_code='US' AND p.status='refunded'
  wrong: SELECT COUNT(*) FROM payments p JOIN users u ON u.id=p.enrollment_id WHERE u.country_code='US' AND p.status='refunded'
- family: fan_out
  question: For each course show how many enrollments and how many reviews it has.
  right: SELECT c.title, COUNT(DISTINCT e.id), COUNT(DISTINCT r.id) FROM courses c LEFT JOIN enrollments e ON e.course_id=c.id LEFT JOIN reviews r ON r.course_id=c.id GROUP BY c.title
  wrong: SELECT c.title, COUNT(e.id), COUNT(r.id) FROM courses c LEFT JOIN enrollments e ON e.course_id=c.id LEFT JOIN reviews r ON r.course_id=c.id GROUP BY c.title
- family: partial_join
  question: What's the average rating from people who completed the course they reviewed?
  right: SELECT AVG(r.rating) FROM reviews r JOIN enrollments e ON e.user_id=r.user_id AND e.course_id=r.course_id WHERE e.status='completed'
  wrong: SELECT AVG(r.rating) FROM reviews r JOIN enrollments e ON e.user_id=r.user_id WHERE e.status='completed'
- family: missing_distinct
  question: How many students have taken a programming course?
  right: SELECT COUNT(DISTINCT e.user_id) FROM enrollments e JOIN courses c ON c.id=e.course_id WHERE c.category='programming'
  wrong: SELECT COUNT(e.user_id) FROM enrollments e JOIN courses c ON c.id=e.course_id WHERE c.category='programming'
- family: boundary
  question: How many enrollments were there from 1 to 20 August 2024 inclusive?
  right: SELECT COUNT(*) FROM enrollments WHERE enrolled_at>='2024-08-01' AND enrolled_at<'2024-08-21'
  wrong: SELECT COUNT(*) FROM enrollments WHERE enrolled_at BETWEEN '2024-08-01' AND '2024-08-20'
- family: wrong_grouping
  question: Show each enrolled user's name and their number of enrollments, one row per account.
  right: SELECT u.full_name, COUNT(*) FROM users u JOIN enrollments e ON e.user_id=u.id GROUP BY u.id, u.full_name
  wrong: SELECT u.full_name, COUNT(*) FROM users u JOIN enrollments e ON e.user_id=u.id GROUP BY u.full_name
- family: wrong_grouping
  question: How many enrollments did we get in each month of each year?
  right: SELECT strftime(enrolled_at,'%Y-%m') m, COUNT(*) FROM enrollments GROUP BY m ORDER BY m
  wrong: SELECT strftime(enrolled_at,'%m') m, COUNT(*) FROM enrollments GROUP BY m ORDER BY m
- family: left_join_filter
  question: For all courses, show the number of one-star reviews, with 0 where there are none.
  right: SELECT c.title, COUNT(r.id) FROM courses c LEFT JOIN reviews r ON r.course_id=c.id AND r.rating=1 GROUP BY c.title
  wrong: SELECT c.title, COUNT(r.id) FROM courses c LEFT JOIN reviews r ON r.course_id=c.id WHERE r.rating=1 GROUP BY c.title
- family: negation
  question: How many users have never dropped a course?
  right: SELECT COUNT(*) FROM users WHERE id NOT IN (SELECT user_id FROM enrollments WHERE status='dropped')
  wrong: SELECT COUNT(DISTINCT user_id) FROM enrollments WHERE status!='dropped'
- family: extra_column
  question: Just the title of the worst-rated course, please.
  right: SELECT c.title FROM courses c JOIN reviews r ON r.course_id=c.id GROUP BY c.title ORDER BY AVG(r.rating) LIMIT 1
  wrong: SELECT c.title, AVG(r.rating) AS avg_rating FROM courses c JOIN reviews r ON r.course_id=c.id GROUP BY c.title ORDER BY AVG(r.rating) LIMIT 1
- family: missing_column
  question: List the name, email and signup time of Canadian pro users.
  right: SELECT full_name, email, created_at FROM users WHERE country_code='CA' AND plan='pro'
  wrong: SELECT full_name, email FROM users WHERE country_code='CA' AND plan='pro'
- family: extra_filter
  question: How many business courses are there, in any state?
  right: SELECT COUNT(*) FROM courses WHERE category='business'
  wrong: SELECT COUNT(*) FROM courses WHERE category='business' AND status='published'
- family: wrong_denominator
  question: What percentage of all users have written a review?
  right: SELECT 100.0*COUNT(DISTINCT r.user_id)/COUNT(DISTINCT u.id) FROM users u LEFT JOIN reviews r ON r.user_id=u.id
  wrong: SELECT 100.0*COUNT(DISTINCT r.user_id)/COUNT(*) FROM users u LEFT JOIN reviews r ON r.user_id=u.id
- family: where_vs_having
  question: Which courses average at least 3.8 stars?
  right: SELECT c.title FROM courses c JOIN reviews r ON r.course_id=c.id GROUP BY c.title HAVING AVG(r.rating)>=3.8
  wrong: SELECT DISTINCT c.title FROM courses c JOIN reviews r ON r.course_id=c.id WHERE r.rating>=3.8
- family: per_group_top
  question: What's the longest lesson in each course?
  right: SELECT course_id, title FROM lessons QUALIFY RANK() OVER (PARTITION BY course_id ORDER BY duration_seconds DESC)=1
  wrong: SELECT course_id, title FROM lessons QUALIFY RANK() OVER (ORDER BY duration_seconds DESC)=1
- family: misread
  question: Who is our oldest user by age?
  right: SELECT full_name FROM users ORDER BY date_of_birth LIMIT 1
  wrong: SELECT full_name FROM users ORDER BY created_at LIMIT 1
- family: like_pattern
  question: Which courses have Python in the title?
  right: SELECT title FROM courses WHERE title LIKE '%Python%'
  wrong: SELECT title FROM courses WHERE title LIKE 'Python%'
