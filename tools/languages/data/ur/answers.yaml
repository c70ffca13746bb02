# Urdu: plain answers only. Any other word makes an answer unclear.
yes: ہاں | جی | ٹھیک ہے | صحیح ہے | درست ہے | بالکل | ضرور
okay: ok | okay
no: نہیں | نہ | غلط
wait: رکیے | ایک منٹ
filler: شکریہ | براہ کرم | مہربانی
again: کیا میں یہ دوبارہ کروں؟
