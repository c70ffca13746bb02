# Tamil: plain answers only. Any other word makes an answer unclear.
yes: ஆம் | ஆமாம் | ஆமா | சரி | சரிதான் | சரிங்க | கண்டிப்பாக | நிச்சயமாக
okay: ok | okay
no: இல்லை | இல்ல | வேண்டாம் | தவறு
wait: ஒரு நிமிடம் | இருங்க
filler: நன்றி | தயவுசெய்து | சார்
again: இதை மீண்டும் செய்யட்டுமா?
