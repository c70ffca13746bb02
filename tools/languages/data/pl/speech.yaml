# Words that show a turn to be in this language.
common: jest | są | mam | chcę | chciałbym | chciałabym | mogę | czy | się | na | do | że | jak | kiedy | gdzie | mój | moje | dla | ale | dzień | dobry | wizytę | umówić | jutro | dzisiaj | pan | pani | polsku
