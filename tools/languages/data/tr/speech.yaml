# Words that show a turn to be in this language.
common: ben | benim | bir | bu | ve | için | ile | istiyorum | var | mı | mi | ne | zaman | nerede | nasıl | merhaba | randevu | almak | yarın | bugün | ama | türkçe
