# Turkish: plain answers only. Any other word makes an answer unclear.
yes: evet | doğru | doğrudur | tamam | tamamdır | olur | peki | tabii | tabii ki | elbette | kesinlikle | aynen | uygun | uygundur | onaylıyorum | kabul ediyorum
okay: ok | okay
no: hayır | yok | değil | yanlış | olmaz
wait: bir (dakika|saniye) | bekleyin
filler: teşekkürler | teşekkür ederim | sağ olun | lütfen | efendim
again: İşlemi tekrar yapayım mı?
