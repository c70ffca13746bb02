# Telugu: plain answers only. Any other word makes an answer unclear.
yes: అవును | సరే | అలాగే | కరెక్ట్ | సరైనది | తప్పకుండా
okay: ok | okay
no: కాదు | లేదు | వద్దు | తప్పు
wait: ఆగండి | ఒక్క నిమిషం
filler: ధన్యవాదాలు | దయచేసి | అండి
again: నేను దీన్ని మళ్ళీ చేయనా?
