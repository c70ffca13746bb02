# Zulu: plain answers only. Any other word makes an answer unclear.
yes: yebo | kulungile | kunjalo | impela | ngiyavuma
okay: ok | okay
no: cha | akunjalo
wait: linda | ima kancane
filler: ngiyabonga | ngicela
again: Ngikwenze futhi?
