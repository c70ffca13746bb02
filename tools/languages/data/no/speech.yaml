# Words that show a turn to be in this language.
common: jeg | du | vi | er | har | vil | kan | og | å | det | den | et | en | min | mitt | for | med | på | til | hva | når | hvordan | hei | bestille | time | morgen | norsk
