# Afrikaans: plain answers only. Any other word makes an answer unclear.
yes: ja | reg | korrek | dis reg | dit is reg | seker | beslis | presies | goed | reg so | gaan voort | ek stem saam
okay: ok | okay
no: nee | verkeerd | nie
wait: wag | net 'n oomblik
filler: dankie | baie dankie | asseblief | meneer | mevrou
again: Moet ek dit weer doen?
