# Words that show a turn to be in this language.
common: jag | du | vi | är | har | vill | skulle | kan | inte | och | att | det | den | ett | en | min | mitt | för | med | på | till | vad | när | hur | hej | boka | tid | imorgon | idag | svenska
