# Malay: plain answers only. Any other word makes an answer unclear.
yes: ya | betul | benar | setuju | saya setuju | baik | baiklah | boleh | okey | sudah tentu | teruskan
okay: ok | okay
no: tidak | tak | bukan | jangan | salah
wait: tunggu | sekejap | sebentar
filler: terima kasih | sila | tolong | encik | puan
again: Perlukah saya melakukannya sekali lagi?
