# Welsh: plain answers only. Any other word makes an answer unclear.
yes: ie | ia | ydy | ydw | oes | iawn | cywir | mae hynny'n gywir | wrth gwrs | dyna ni
okay: ok | okay
no: na | nage | nac ydy | nac ydw
wait: arhoswch | un funud
filler: diolch | diolch yn fawr | os gwelwch yn dda | plîs
again: Hoffech chi i mi ei wneud eto?
