# How a caller declines to be recorded. docs/recording.md explains each list.

declines: |
  nao [me|nos] (grave|gravem|graves|grava|gravar) | nao [me] (pode|podem|deve|devem|e para|precisa) [me|ser] <any> | sem [*] [*] <any> | nada de <any>
  (pare|parem|parar|para (de|a|com)|deix* de|deslig*|desativ*|interromp*|cancel*|suspend*|encerr*|apag*|exclu*|delet*|elimin*|tir*|cort*) [*] [*] <any>
  nao [*] [*] [*] (quero|queria|queremos|desejo|autorizo|aceito|consinto|permito|concordo|gosto|gostaria|dou|permissao|autorizacao|consentimento|direito|confortavel|vontade) [*] [*] [*] [*] [*] [*] <any>
  (recuso|oponho|nego|retiro|revogo|proibo|incomoda) [*] [*] [*] [*] [*] [*] <any>
  (prefiro|preferia|preferiria|quero|queria|gostaria|peco|pode*|da para|tem como|possivel) [*] [*] [*] [*] nao [*] [*] [*] (<any>|grave|gravem)
objects: |
  nao (autorizo|aceito|consinto|concordo|permito) /(,|isso|com isso) | nao dou [o] [meu|minha] (permissao|autorizacao|consentimento) /, | me (recuso|oponho) /,
accepts: |
  nao [me] (importo|importa|incomoda|oponho|recuso) [<small>] [<small>] [<small>] [<small>] [<small>] [<small>] <any> | nao [precisa] [de] (pare*|parar|deslig*|apag*) [*] [*] <any> | sem problema*

# "Grave" alone also means serious.
any: (registro|registo) da minha voz | gravar* | gravad* | gravac* | gravando | gravass* | (que|voce|voces|me) (grave|gravem)
small: de | que | se | em | a | com | me | ser | seja | esta | essa | ligacao | chamada | voce | voces
