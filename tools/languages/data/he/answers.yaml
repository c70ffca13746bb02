# Hebrew: plain answers only. Any other word makes an answer unclear.
yes: כן | נכון | זה נכון | בדיוק | בסדר | בסדר גמור | בטח | כמובן | בהחלט | מאשר | מאשרת | אני (מאשר|מאשרת) | סבבה | אוקיי
okay: ok | okay
no: לא | טעות
wait: רגע | שנייה | חכה
filler: תודה | תודה רבה | בבקשה
again: לבצע את זה שוב?
