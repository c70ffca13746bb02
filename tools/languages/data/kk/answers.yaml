# Kazakh: plain answers only. Any other word makes an answer unclear.
yes: иә | ия | дұрыс | әрине | жарайды | жақсы | келісемін | растаймын
okay: ok | okay
no: жоқ | қате | емес
wait: күте тұрыңыз | бір минут
filler: рахмет | рақмет | өтінемін
again: Қайтадан орындайын ба?
