# The keys are explained in ../en/claims.yaml.
actions:
  book:
    verb: |-
      (reserv|agend|program|compr|alquil|rent|encarg)(ar|a|e|o|amos)(l[oa]s?|me|le)?|
      res[eé]rv[ae](me|l[oa])|pedir|inscribir(me|le)?
    noun: reservas?|reservaci(ón|ones)|pedidos?|orden|compras?|inscripción
    participle: (reserv|agend|program|compr|alquil|rent|encarg|orden)ad{o}|inscrit{o}|reservó
    past: (reserv|agend|program|compr|alquil|rent|orden)é|encargué|pedí|inscribí
  pay:
    verb: pagar(l[oa])?|pague|paga|cobrar|cobre|abonar|depositar
    noun: pagos?|cobro|transacción|depósito
    participle: (pag|cobr|carg|abon|deposit)ad{o}|pagó|cobró|recibido(?= \w+ pago)
    past: pagué|cobré|cargué|aboné|deposité
  refund:
    verb: reembols(ar|e)
    noun: reembolsos?|devolución
    participle: reembolsad{o}|devuelt{o}
    past: reembolsé|devolví
  transfer:
    verb: transferir|transfier[ae]
    noun: transferencias?
    participle: transferid{o}
    past: transferí
  send:
    verb: (re)?envi(ar|ár)(me|le|selo)?|env[ií][aeo](me)?|mand(ar|a|e)(me|le)?|notificar
    participle: (envi|reenvi|mand|notific)ad{o}|envió
    past: envié|reenvié|mandé|notifiqué
  cancel:
    verb: (cancel|anul)(ar|a|e|o)(l[oa])?|dar de baja
    noun: cancelación|anulación
    participle: (cancel|anul)ad{o}|dad{o} de baja|canceló
    past: cancelé|anulé
  remove:
    verb: (elimin|borr|quit|bloque|desactiv)(ar|a|e|o)(l[oa])?
    participle: (elimin|borr|quit|bloque|desactiv)ad{o}|suspendid{o}
    past: (elimin|borr|quit|bloque|desactiv)é
  change:
    verb: (cambi|actualiz|modific|reprogram|renov)(ar|a|e)(l[oa])?|actualice|mover
    noun: cambios?|actualización|modificación
    participle: (cambi|actualiz|modific|reprogram|reagend|renov)ad{o}|movid{o}|restablecid{o}|cambió|actualizó
    past: cambié|actualicé|modifiqué|reprogramé|reagendé|renové|moví
  add:
    verb: añad(ir|a|e)|agreg(ar|a|ue)|asignar|emitir|activar|guardar|registrar
    participle: (añad|emit)id{o}|(agreg|asign|activ|guard|aplic|registr)ad{o}
    past: añadí|emití|agregué|asigné|activé|guardé|apliqué|registré
  note:
    verb: anotar
    participle: (?<=he )anotado
  verify:
    verb: verificar|autenticar|identificar|validar
    noun: identidad|verificación|autenticación
    participle: (verific|autentic|identific|valid)ad{o}
    past: verifiqué|validé
  any:
    verb: hacer|haga|haz|realizar|realice|crear|tramitar|procesar|poner|pon|solicitar
    participle: |-
      (confirm|complet|proces|realiz|efectu|tramit|inici|cre|aprob|acept|finaliz|configur)ad{o}|
      hech{o}|exitos{o}|un éxito
    past: (confirm|complet|proces|efectu|tramit|inici|cre)é|realicé|hice
o: (o|a)s?
looks_up: obtener|buscar|consultar|listar|ver|leer|calcular

adverb: ya|ahora|también|todo|correctamente|exitosamente|debidamente|oficialmente|bien|actualmente
by_speaker: (he|hemos)( {adverb})*( dejado)?\s
happened: (ha|han)( {adverb})*( sido| quedado)?( {adverb})* |(quedó|quedaron|se|se [lt]e)( {adverb})*\s
is_so: (está|están|estás|fue|fueron|queda|quedan|es|tiene|tienes)( {adverb})*\s
and_also: ^({adverb} )*
after_headline: $|con éxito|correctamente|para
went_through: |-
  acab(o|amos) de(?= \w+r(l[eoa])? )|se (realizó|procesó|completó|efectuó|confirmó|hizo|aprobó)
all_set: (todo|ya)( está| quedó)? list{o}(?! para)
under_way: (está|va|están|van)( ya)? (en|de) camino
enjoy: ^¡?listo(?=[.!]|$|, (?!¿|voy|un momento|ahora))|disfrut[ea]n?(?! (de |del )?(su |tu |el )?(día|tarde|noche|resto))
failed: |-
  no (se )?(l[oa] )?(pude|pudo|pudimos|he podido|ha podido|hemos podido|fue posible)|falló|ha fallado|
  (fue|ha sido) (rechazad|denegad){o}|no se (realizó|procesó|completó)
trouble: error|fall\w+|rechazad{o}|denegad{o}|no se pudo|no disponible|inválid{o}|insuficientes?|agotad{o}

negation: no|nunca|nada|ningún|ningun[oa]|ni|sin|tampoco
not_yet: |-
  \w+r(á|án|é|emos|ía|ían)|va a|voy a|vamos a|pued[eo]n?|deben?|necesit[ao]|quieres?|deseas?|ser|estar|
  siendo|casi|haya|esté|sea|quede|que
reported: (verificar|comprobar|confirmar|ver) (que|si)|dice|dijo|mencionó|creo|significa|normalmente
condition: |-
  si(?! necesitas?| tienes? (alguna|más))|cuando|una vez|en cuanto|tan pronto|después de|antes de|
  hasta que|siempre que|a menos que|tras|en caso
not_an_action: que|un error|una (búsqueda|nota)|la búsqueda|para (salir|llegar)|(revis|consult|busc|comprob)ar
habit: cada|automáticamente|mensualmente|dentro de|en un plazo|solo
tag_question: verdad|cierto|correcto|no
opens_question: ^(qué|cuál|cuándo|cómo)

just_now: ahora|acabo|con éxito|correctamente|exitosamente|exitos{o}
another: (otr[oa]|una? (segund[oa]|tercer[oa]?)|un[oa]? más)(?! (pregunta|cosa))
from_before: |-
  todavía|aún|sigue|actualmente|anteriormente|ayer|hace \w+ (días|semanas|meses)|pasad[oa]|lo siento|
  lamentablemente|veo|aparece|figura
personal: sus?|tus?|usted|eso|esto|todo|le|te|^(ya )?(está|estás|queda|quedó|ha)
message: correo|e-?mail|mensaje|sms|confirmación|recibo|comprobante|enlace|código|carta|copia|recordatorio|detalles

joins_clauses: (le |te )?(confirmo|informo)( de)? que|y|pero|así que|porque|aunque|mientras
preposition: a|al|para|de|del|en|con|por|desde
small_words: |-
  el|la|los|las|un|una|unos|unas|su|sus|tu|tus|mi|mis|le|les|lo|te|me|se|yo|usted|que|eso|esto|este|
  esta|es|está|están|estás|he|ha|han|hemos|sido|fue|fueron|queda|quedó|quedado|y|o|pero|no|sí|gracias|favor|
  perfecto|vale|quiero|quiere|desea|nuev[oa]|éxito|acabo|{adverb}|{preposition}|{from_before}
abbreviation: sr|sra|srta|dr|dra|ud|núm|[ap]\. ?m|[ap]

proposes: |-
  (quieres?|deseas?|gustaría) que|¿(quieres?|deseas?|l[eoa] |te )|confirm(a|as|e|ar|o)|es correcto|
  (correcto|de acuerdo|bien)(?=\?)|proced(o|a|er|emos)
agrees: sí|si|claro|vale|correcto|exacto|perfecto|de acuerdo|adelante|por favor|confirmo|dale|ok|así es|bien
declines: ^no|ahora no|todavía no|eso es todo|nada más|adiós|hasta luego
asks_about_past: ya|cuándo|cuál|cuánto|dónde|qué|fue|ha|has|está|no

amounts:
  price: precios?|cuestan?|cost[eo]|tarifa
  fee: comisión|cargo|recargo
  total: total|subtotal
  balance: saldo
  due: debes?|adeuda|deuda|pendiente
  payment: pagos?|cuota|pagar
  refund: reembolso|devolución
  amount: importe|monto|cantidad|depósito|impuesto|límite
roughly: unos|unas|aproximadamente|alrededor de|cerca de|casi|sobre las
bound: más de|menos de|al menos|como máximo|entre|antes del?( las)?|después del?( las)?|desde
general_talk: normalmente|generalmente|suelen?|promedio|por ejemplo|digamos|supongamos
offers: pued[eo]|podría|podemos|qué tal|si|recomiendo|sugiero
worked_out: |-
  (menos|más) (el|la|los|las|una?) [^\d,]+,? (es decir,?|o sea,?|son|quedan?)\s
computed: |-
  interés|intereses|impuestos?|propina|descuento|siguiente|
  total\w*|en conjunto|suma\w*|más|menos|diferencia|rest\w+|qued\w+|adicional\w*|extra|ahorr\w+|cada|
  ambos|mitad|después|incluyendo|nuevo saldo|reembols\w+|sería\w*|al año
available: tengo|tenemos|hay|disponibles?|libres?
relative_day: próxim[oa]|que viene|pasad[oa]|fin de
time_zone: su hora|hora local|utc|gmt
reference: referencia|confirmación|código|localizador|folio|número
