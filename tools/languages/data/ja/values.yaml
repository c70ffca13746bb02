# See the English file for what each key is for. Han numerals need no data.
oclock: [時]
minutes: [分]
after_hour: {30: [半]}
relative_days: {-1: [昨日], 0: [今日, 本日], 1: [明日], 2: [明後日]}
currencies: {dollar: [ドル]}
units: {month: [ヶ月, カ月, ヵ月]}
same_words: {に: [へ]}
