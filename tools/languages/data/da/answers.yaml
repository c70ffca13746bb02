# Danish: plain answers only. Any other word makes an answer unclear.
yes: ja | jo | jep | korrekt | rigtigt | det er (rigtigt|korrekt|fint) | det stemmer | det passer | præcis | selvfølgelig | helt sikkert | fint | i orden | gerne
okay: ok | okay
no: nej | forkert | ikke
wait: vent | et øjeblik
filler: tak | mange tak
again: Skal jeg gøre det igen?
