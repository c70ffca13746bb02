# Kannada: plain answers only. Any other word makes an answer unclear.
yes: ಹೌದು | ಸರಿ | ಸರಿಯಾಗಿದೆ | ಆಯ್ತು | ಖಂಡಿತ
okay: ok | okay
no: ಇಲ್ಲ | ಅಲ್ಲ | ಬೇಡ | ತಪ್ಪು
wait: ಒಂದು ನಿಮಿಷ
filler: ಧನ್ಯವಾದ | ಧನ್ಯವಾದಗಳು | ದಯವಿಟ್ಟು
again: ನಾನು ಇದನ್ನು ಮತ್ತೆ ಮಾಡಲೇ?
