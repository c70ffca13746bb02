# How a caller declines to be recorded. docs/recording.md explains each list.

declines: |
  no [me|nos|lo|la] (grabe|grabes|graben|grabeis|grabar|grabarme) | no [me|nos] (puede|pueden|puedes|debe|deben|debes|siga|sigan|sigas|este|esten|estes) <any> | sin [que] [*] [*] <any> | nada de <any>
  (deje*|deja|dejar|pare|paren|para de|para la|parar|deten*|apag*|desactiv*|quit*|cort*|cancel*|suspend*|interrump*|borr*|elimin*|termin*) [*] [*] <any>
  no [*] [*] (quiero|queremos|quisiera|deseo|autorizo|acepto|consiento|permito|gusta|gustaria|acuerdo|doy|permiso|consentimiento|derecho|comod*|parece|autorice|acepte) [*] [*] [*] [*] [*] [*] <any>
  (niego|opongo|rechazo|retiro|revoco|prohibo|molesta|incomoda) [*] [*] [*] [*] [*] [*] <any>
  (prefiero|preferiria|quiero|quisiera|gustaria|pido|puede*|podria*|podemos|posible) [*] [*] [*] [*] no [*] [*] [*] <any> | que no [*] [*] (grabe|graben|grabad*)
objects: |
  no [lo] (autorizo|acepto|consiento) /(,|eso) | no estoy de acuerdo /(,|con eso) | no doy [mi] (permiso|consentimiento) /, | me (niego|opongo) /,
accepts: |
  no [me] (importa|molesta|incomoda|opongo|niego) [<small>] [<small>] [<small>] [<small>] [<small>] [<small>] <any> | no (deje*|pare*|deten*|apag*|borr*) [*] [*] <any> | no (hace falta|es necesario) [que] * [*] [*] <any>

any: grab* | (registro de|rastro de|guarde|guarden) mi voz
small: que | si | a | me | se | la | el | esta | este | ser | sea | llamada | esten
