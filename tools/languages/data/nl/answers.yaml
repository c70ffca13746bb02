# Dutch: plain answers only. Any other word makes an answer unclear.
yes: ja | jazeker | jawel | klopt | dat klopt | klopt helemaal | juist | correct | dat is (goed|juist|correct|prima) | is goed | goed | prima | precies | inderdaad | zeker | natuurlijk | akkoord | in orde | graag | doe maar | oké
okay: ok | okay
no: nee | neen | niet | fout
wait: wacht | wacht even | momentje | een moment | ogenblikje
filler: dank (u|je) [wel] | dankjewel | dankuwel | bedankt | alstublieft | alsjeblieft | hoor | helemaal | eh
again: Zal ik het opnieuw doen?
