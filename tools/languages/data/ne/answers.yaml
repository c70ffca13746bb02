# Nepali: plain answers only. Any other word makes an answer unclear.
yes: हो | हजुर | हुन्छ | ठीक छ | ठिक छ | सही हो | अवश्य
okay: ok | okay
no: होइन | हुँदैन | छैन | गलत
wait: पर्खनुहोस् | एकछिन
filler: धन्यवाद | कृपया
again: के म यो फेरि गरूँ?
