# Basque: plain answers only. Any other word makes an answer unclear.
yes: bai | ados | zuzena | zuzena da | hori da | ondo | ondo da | noski | jakina
okay: ok | okay
no: ez | oker
wait: itxaron | momentu bat
filler: eskerrik asko | mila esker | mesedez
again: Berriro egingo dut?
