# Persian: plain answers only. Any other word makes an answer unclear.
yes: بله | بلی | آره | درسته | درست است | صحیح است | باشه | حتما | دقیقا | البته | موافقم | تایید می‌کنم
okay: ok | okay
no: نه | خیر | نخیر | اشتباه
wait: صبر کنید | یک لحظه
filler: ممنون | مرسی | متشکرم | لطفا
again: آیا دوباره انجامش بدهم؟
