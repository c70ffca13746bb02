# Icelandic: plain answers only. Any other word makes an answer unclear.
yes: já | rétt | það er rétt | það passar | einmitt | nákvæmlega | auðvitað | allt í lagi | endilega
okay: ok | okay
no: nei | rangt | ekki
wait: bíddu | augnablik
filler: takk | takk fyrir
again: Á ég að gera það aftur?
