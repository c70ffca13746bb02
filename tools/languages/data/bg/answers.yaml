# Bulgarian: plain answers only. Any other word makes an answer unclear.
yes: да | точно така | точно | правилно | вярно | така е | добре | разбира се | потвърждавам | съгласен съм | съгласна съм
okay: ok | okay
no: не | грешно
wait: момент | чакайте | изчакайте
filler: благодаря | мерси | моля
again: Да го направя ли отново?
