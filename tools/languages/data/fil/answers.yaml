# Filipino: plain answers only. Any other word makes an answer unclear.
yes: oo | opo | oho | tama | tama iyan | tama yan | sige | sigurado | oo naman | ayos | payag ako
okay: ok | okay
no: hindi | huwag | wag | mali | ayaw
wait: sandali | sandali lang | teka
filler: salamat | maraming salamat | po | ho | na
again: Gagawin ko po ba ulit ito?
