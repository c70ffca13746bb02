# Lithuanian: plain answers only. Any other word makes an answer unclear.
yes: taip | teisingai | tikrai taip | būtent | žinoma | gerai | tinka | sutinku | patvirtinu
okay: ok | okay
no: ne | neteisingai
wait: palaukite | minutėlę
filler: ačiū | dėkoju | prašau
again: Ar atlikti tai dar kartą?
