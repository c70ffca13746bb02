# Words that show a turn to be in this language.
common: saya | anda | mau | ingin | bisa | ada | yang | dan | untuk | dengan | ini | itu | apa | kapan | berapa | bagaimana | selamat | pagi | besok | hari | tapi | bahasa
