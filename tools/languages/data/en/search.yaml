# What knowledge search knows of English. Every pattern is a regular expression, matched against whole words.

# Words that say nothing of a text's subject: grammar, then conversation.
stop_words:
  a an the and or but if so of to at in on by for from with as about into than then is are was were be been being am
  do does did doing have has had having i me my we us our you your he she it its they them their there here this that
  these those what which who whom how when where why can could will would shall should may might must not no any some
  each either also just very too much s t d ll m re ve don doesn isn
  yes yeah yep ok okay oh well hi hello hey please thanks thank sorry great awesome perfect cool excellent fine sure
  right alright sounds like know tell let want need wonder wondering whether curious ask asking actually really
  specifically get got guys information info details possible able going chance
# Hesitations. Letter case counts, so that an abbreviation such as "ER" stays.
fillers: u+h+m*|u+m+|h+m+|hh+|er+m*|a+h+|mm+|U[hm]+|Hm+|Erm?
# Where a question starts.
question: wh(?:at|en|ere|ich|o|y|ether)|how|(?:am|is|are|do|does|can|could|may|will|would|should) (?:i|we|you|they|it|there|the|this|that|my|your)
indirect_question: (?:know|wonder\w*|check|see|me) if
# Other signs that something is being asked.
asking: know|wonder\w*|curious|tell|information|details
# A sentence that has one of these and asks nothing is a remark.
remark: i|we|it|please|should
# A request to do something, which is no question however it is put.
errand: look(?:ing)? for|find(?:ing)? (?:me|us|an?|some\w*|one)|recommend|suggest|(?:you|please|and) (?:book|reserve|make|find|try)

# The headings of a FAQ table's columns.
faq_headings:
  question: [question, q, faq, query, customer question, frequently asked question]
  answer: [answer, a, response, reply]
  topic: [topic, category, section, product]
  id: [id]

# Answers that give a value without naming its kind. These match anywhere, and letter case counts.
shapes:
  address: '\b\d+,? (?:[A-Z0-9]\w*\.? ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Lane|Drive|Way|Blvd|Boulevard|Place|Square|Court|Highway)\b'
  opening hours: '\d ?(?:[ap]\.?m\.?|:\d\d) ?(?:to|until|till|-|–) ?(?:\d|noon|midnight)'
  phone number: '\b\d{3,5}[-. ]\d{3,4}[-. ]?\d{3,4}\b|\b\d{3}-\d{4}\b'
  email: '\w@\w'
  price: '[$£€] ?\d|\d (?:dollars|pounds|euros)'
  discount: '\d ?% off'

# Every language gives a topic the same name, so a question in one finds a passage in another.
# Underscores join the words of a phrase. Accents and a final s make no difference.
topics:
  address: address located location whereabouts situated directions find_us find_you where_are_you where_you_are
    where_s_your where_is_your get_there
  opening hours: opening_hour opening_time your_hour business_hour office_hour store_hour the_hour hours_of
    open close closed closing shut
  phone number: phone_number telephone your_number contact call_you call_us reach_you reach_us hotline helpline
  email: email e_mail contact write_to
  price: price pricing priced cost fee charge charged how_much fare tariff admission
  discount: discount concession coupon promo promotion reduced cheaper special_offer
  payment: payment pay_by pay_with pay_in cash visa mastercard master_card amex american_express discover_card
    accept_discover take_discover credit_card debit_card major_card paypal apple_pay google_pay
    contactless cheque
  installments: installment instalment payment_plan financing pay_later
  tip: tip tipping gratuity gratuities
  cancellation: cancel cancellation canceling cancelling cancelled canceled call_off called_off terminate
    give_notice hours_notice days_notice no_show
  change booking: reschedule rebook postpone amend modify
  reservation: reservation reserve reserved booking book appointment walk_in
  refund: refund refunded money_back reimburse reimbursed return returned send_back sent_back exchange
  delivery: delivery deliver delivered deliveries shipping ship shipped postage courier
  tracking: track tracking parcel package
  abroad: abroad international internationally oversea worldwide other_countries
  warranty: warranty warranties guarantee guaranteed
  damaged: damaged broken faulty defective defect
  repair: repair repaired mend fix fixed
  rental: rent rental rented hire hired borrow
  job: job hiring career vacancy vacancies resume employment
  log in: log_in login sign_in password locked_out
  rewards: reward loyalty earn_point
  gift card: gift_card gift_certificate voucher
  complaint: complaint complain feedback
  emergency: emergency emergencies urgent after_hour out_of_hour outside_our_hour
  insurance: insurance insurer insured in_network copay
  identification: id identification passport proof_of
  age limit: age_limit minimum_age how_old years_old underage
  children: child children kid baby babies toddler infant son daughter childcare babysitting
  seniors: senior elderly pensioner retired retiree
  military: military veteran armed_force
  pets: pet dog cat puppy puppies kitten animal
  accessibility: wheelchair wheel_chair accessible accessibility disabled disability disabilities handicap
    handicapped ada mobility step_free ramp
  elevator: elevator lift stair
  parking: parking car_park park_my park_our park_the i_park we_park to_park garage valet
  bicycle: bike bicycle cycle cycling
  public transport: public_transport public_transportation transit bus subway metro tram
  wifi: wifi wi_fi internet wireless
  restroom: restroom toilet washroom lavatory
  smoking: smoke smoking cigarette cigar vape vaping
  luggage: luggage baggage suitcase bag
  lost property: lost lose left_behind misplaced
  language: language speak spoken multilingual interpreter translator english spanish french german italian
    portuguese russian arabic mandarin
  dress code: dress_code attire wear worn
  group: group party parties
  atmosphere: atmosphere ambience ambiance vibe decor
  noise: noise noisy loud quiet
  outdoor: outdoor outside patio terrace al_fresco
  takeout: takeout take_out takeaway take_away carry_out carryout food_to_go order_to_go
  vegetarian: vegetarian vegan meatless no_meat without_meat plant_based
  allergy: allergy allergies allergic allergen gluten celiac coeliac
  alcohol: alcohol alcoholic beer wine cocktail liquor
  gym: gym fitness workout work_out exercise
  pool: pool swim swimming
  laundry: laundry dry_cleaning washing_machine washer
