# Gujarati: plain answers only. Any other word makes an answer unclear.
yes: હા | હાં | જી | બરાબર | બરાબર છે | સાચું | સાચું છે | ઠીક છે | ચોક્કસ
okay: ok | okay
no: ના | નહીં | ખોટું
wait: એક મિનિટ | ઊભા રહો
filler: આભાર | કૃપા કરીને
again: શું હું આ ફરીથી કરું?
