# Punjabi: plain answers only. Any other word makes an answer unclear.
yes: ਹਾਂ | ਹਾਂਜੀ | ਜੀ | ਠੀਕ ਹੈ | ਸਹੀ ਹੈ | ਬਿਲਕੁਲ | ਜ਼ਰੂਰ
okay: ok | okay
no: ਨਹੀਂ | ਨਾ | ਗਲਤ
wait: ਰੁਕੋ | ਇੱਕ ਮਿੰਟ
filler: ਧੰਨਵਾਦ | ਸ਼ੁਕਰੀਆ | ਕਿਰਪਾ ਕਰਕੇ
again: ਕੀ ਮੈਂ ਇਹ ਦੁਬਾਰਾ ਕਰਾਂ?
