# Estonian: plain answers only. Any other word makes an answer unclear.
yes: jah | jaa | õige | see on õige | täpselt | just | muidugi | sobib | nõus | olen nõus | kinnitan | hästi
okay: ok | okay
no: ei | vale
wait: oodake | üks hetk
filler: aitäh | tänan | palun
again: Kas ma teen seda uuesti?
