# Azerbaijani: plain answers only. Any other word makes an answer unclear.
yes: bəli | hə | düzdür | doğrudur | əlbəttə | razıyam | oldu | yaxşı | təsdiq edirəm
okay: ok | okay
no: xeyr | yox | səhvdir
wait: gözləyin | bir dəqiqə
filler: sağ olun | çox sağ olun | təşəkkür edirəm | zəhmət olmasa
again: Bunu yenidən edim?
