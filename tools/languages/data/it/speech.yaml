# Words that show a turn to be in this language.
common: il | lo | gli | della | del | di | che | non | sono | è | ho | vorrei | voglio | posso | può | per | con | una | un | mio | mia | questo | quando | dove | come | anche | perché | buongiorno | buonasera | appuntamento | prenotare | domani | oggi | ma | più | bisogno | parla | italiano
# What transcribers write for noise or music.
invented: "grazie per la visione | sottotitoli [*] [*] [*] [*] [*] [*] [*] [*] [, org]"
