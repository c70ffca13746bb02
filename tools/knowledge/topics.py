"""What customers of any business ask about, and the many ways in which they and its documents put it.

A small embedding model does not know that "Visa" asks about payment, or that "4 Elm Street" is an address.
"""

import re
from collections import defaultdict

from onevoice.tools.knowledge.wording import WORD

MARK = "#"  # before a topic's name, so that it is no word

# Underscores join the words of a phrase. A final s makes no difference.
_TABLE = """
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
"""
# Answers that give a value without naming its kind.
_SHAPES = {
    "address": r"\b\d+,? (?:[A-Z0-9]\w*\.? ){1,3}"
    r"(?:St|Street|Ave|Avenue|Rd|Road|Lane|Drive|Way|Blvd|Boulevard|Place|Square|Court|Highway)\b",
    "opening hours": r"\d ?(?:[ap]\.?m\.?|:\d\d) ?(?:to|until|till|-|–) ?(?:\d|noon|midnight)",
    "phone number": r"\b\d{3,5}[-. ]\d{3,4}[-. ]?\d{3,4}\b|\b\d{3}-\d{4}\b",
    "email": r"\w@\w",
    "price": r"[$£€] ?\d|\d (?:dollars|pounds|euros)",
    "discount": r"\d ?% off",
}
_SHAPED = {name: re.compile(shape) for name, shape in _SHAPES.items()}
_HAS_VALUE = re.compile(r"[\d@]")


def _words(text: str) -> list[str]:
    return [word.removesuffix("s") if len(word) > 3 else word for word in WORD.findall(text.casefold())]


def _by_first_word() -> dict[str, list[tuple[list[str], str]]]:
    cues = defaultdict(list)
    for row in _TABLE.replace("\n  ", " ").strip().splitlines():
        name, _, phrases = row.partition(": ")
        for phrase in map(_words, phrases.split()):
            cues[phrase[0]].append((phrase, name))
    return dict(cues)


_CUES = _by_first_word()


def topics(text: str) -> list[str]:
    """Marked, distinct, and in order."""
    words = _words(text)
    names = [
        name
        for at, word in enumerate(words)
        for phrase, name in _CUES.get(word, ())
        if words[at : at + len(phrase)] == phrase
    ]
    if _HAS_VALUE.search(text):
        names += [name for name, shape in _SHAPED.items() if shape.search(text)]
    return [MARK + name for name in dict.fromkeys(names)]
