# Indonesian: plain answers only. Any other word makes an answer unclear.
yes: ya | iya | benar | betul | sudah (benar|betul) | setuju | saya setuju | baik | oke | boleh | tentu | tentu saja | silakan | lanjutkan
okay: ok | okay
no: tidak | nggak | enggak | bukan | jangan | salah
wait: tunggu | sebentar | tunggu sebentar
filler: terima kasih | makasih | tolong | pak | bu | mbak | mas
again: Apakah saya perlu melakukannya lagi?
