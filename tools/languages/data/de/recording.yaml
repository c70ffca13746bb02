# How a caller declines to be recorded. docs/recording.md explains each list.

declines: |
  (nicht|nichts) [mehr|weiter|langer] (aufzeichnen|aufzuzeichnen|mitschneiden|mitzuschneiden|aufgezeichnet werden|mitgeschnitten werden|aufgenommen werden) | (bitte|mich|das|gesprach|anruf) (nicht|nichts) [mehr] (aufnehmen|aufzunehmen)
  (zeichnen|zeichne|nehmen|nimm) [*] [*] [*] [*] (nicht|nichts) [mehr|weiter] auf /(,|?|bitte) | (schneiden|schneide) [*] [*] [*] [*] (nicht|nichts) mit
  (keine|keinen|ohne|gegen) [*] [*] (<noun>|aufzuzeichnen)
  (stopp*|beend*|losch*|deaktivier*|unterbrech*|widersprech*|widerruf*|verweiger*|untersag*|verbiet*) [*] [*] [*] [*] <noun>
  <noun> [*] [*] [*] (stoppen|beenden|loschen|aus|ab|ausschalten|abschalten|ausmachen|abstellen|abbrechen|anhalten|deaktivieren|widersprechen|widerspreche|nicht (zu|einverstanden|ein|zustimmen|erlaubt)) | (hor|horen) [*] [*] auf [,] [*] [*] [*] <any>
  (will|mochte|wunsche|erlaube|mag) [*] [*] nicht [,] [*] [*] [*] [*] [*] [*] <any> | nicht (einverstanden|recht|zu|damit einverstanden) [,] [*] [*] [*] [*] [*] [*] <any> | nicht mit [*] <noun> einverstanden
  (will|mochte|wunsche|erlaube) [*] [*] <noun> [*] [*] nicht | <noun> (will|mochte|wunsche|erlaube) ich nicht | (lieber|bitte|mochte|will) [,] [*] [*] [*] [*] [*] nicht <any>
objects: |
  nicht einverstanden /, | ich widerspreche /, | (stimme [dem] nicht zu|willige nicht ein) /, | das (will|mochte) ich nicht /,
accepts: |
  (nichts|nicht) gegen [*] [*] <noun> | (kein problem|keine einwande|keinen einwand) [*] [*] [*] <noun> | <noun> [*] nicht (stoppen|beenden|loschen|ausschalten)

noun: aufzeichnung* | aufnahme | aufnahmen | aufzeichnen | mitschnitt* | gesprachsaufzeichnung | gesprachsmitschnitt | tonaufnahme* | tonaufzeichnung | sprachaufzeichnung
any: <noun> | stimme (gespeichert|speicher*) | aufgezeichnet | aufzeichne* | aufzuzeichnen | mitgeschnitten | mitschneide* | mitzuschneiden | aufgenommen | aufnehmen | aufzunehmen
