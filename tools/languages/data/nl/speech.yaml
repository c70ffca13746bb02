# Words that show a turn to be in this language.
common: de | het | een | ik | je | u | wij | mijn | uw | is | zijn | heb | wil | graag | kan | kunt | niet | van | voor | met | naar | op | dat | dit | wat | wanneer | waar | hoe | en | maar | ook | afspraak | maken | morgen | vandaag | goedemorgen | goedemiddag | nederlands | spreekt
# What transcribers write for noise or music.
invented: "bedankt voor het kijken | (ondertiteld|ondertiteling|ondertitels) [*] [*] [*] [*] [*] [*] [*] [*] [, org [gemeenschap]]"
