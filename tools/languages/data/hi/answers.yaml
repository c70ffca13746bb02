# Hindi: plain answers only. Any other word makes an answer unclear.
yes: हाँ | हां | हा | जी | हाँजी | सही | सही है | यह सही है | ठीक | ठीक है | बिल्कुल | बिलकुल | ज़रूर | जरूर | कर दीजिए | कर दो | ओके | haan | ji | theek hai | sahi hai | bilkul
okay: ok | okay
no: नहीं | नही | ना | मत | गलत | nahi | nahin
wait: रुकिए | रुको | एक मिनट
filler: धन्यवाद | शुक्रिया | कृपया | सर | मैडम
again: क्या मैं इसे फिर से करूँ?
