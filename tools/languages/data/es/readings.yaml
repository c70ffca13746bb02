# See the English file for what each key is for.
openers:
  [para confirmar, solo para confirmar, para verificar, para estar seguro, para estar segura, le confirmo, confirmo,
   confirmando, le repito, repito, en resumen, déjeme confirmar, permítame confirmar,
   para aclarar, para recapitular, recapitulando, si entendí bien, si he entendido bien, antes de continuar]
fillers:
  [el, la, los, las, un, una, su, sus, tu, usted, tú, yo, le, te, lo, me, se, eso, esto, este, esta, así, que, cual, es,
   son, sería, será, voy, vamos, va, quiere, quieres, desea, deseas, gustaría, quisiera, puedo, puede, podemos, podría,
   por favor, solo, entonces, pues, ahora, y, de, del, a, al, en, para, por, con, durante, bueno, muy bien, perfecto,
   gracias, claro, entendido, por supuesto, disculpe, de nuevo, solicitar, solicita, solicitando, solicitud, pedir,
   pide, hacer, hago, haré, realizar, realizo, tramitar, importe, monto, valor, cantidad, total, plazo, número, día,
   datos, siguiente, terminada, termina, nombre, se trata, usando]
checks:
  [correcto, correcta, correctos, todo correcto, cierto, verdad, sí, vale, bien, todo bien, de acuerdo, ok, confirma,
   confirmas, confirmar, confirmarlo, procedo, proceda, procedemos, proceder, continúo, continuar, sigo, adelante,
   parece, es así, conforme, exacto, lo hago,
   está de acuerdo, está seguro, está segura, le viene bien, seguimos, continuamos, autoriza]
requests: [es correcto, confirme, confírmeme, diga sí, sí o no, diga sí o no]
labels: [nombre, número, importe, monto, cantidad, total, plazo, día]
from: [de, del, desde]
to: [a, al, para, hacia]
nouns:
  account: [cuenta]
  appointment: [cita, reserva, reservación, turno, consulta]
  card: [tarjeta]
  loan: [préstamo, crédito]
  order: [pedido, orden]
actions:
  book:
    [reservar, reservarle, reservo, reserve, reservamos, reservaré, reservando, agendar, agendo, agende, agendamos,
     agendaré, programar, programo, programe, programaré]
  cancel:
    [cancelar, cancelo, cancele, cancelamos, cancelaré, cancelaremos, cancelará, cancelando, cancelación, anular, anulo,
     anule, anulamos, anularé, anulación]
  change: [cambiar, cambio, cambie, cambiamos, cambiaré, cambiará, modificar, modifico, modifique, actualizar, actualizo]
  pay: [pagar, pago, pague, pagamos, pagará, pagaré, cobrar, cobrarle, cobro, cobraré, cobraremos, cargar, cargo, cargaré]
  refund: [devolver, devolverle, devuelvo, devuelva, devolveré, devolveremos, devolución, reembolsar, reembolso, reembolsaré]
  send:
    [transferir, transfiero, transfiera, transferiré, transferirá, transferencia, enviar, envío, envíe, enviaré, mandar,
     mover, muevo, pasar, paso, traspasar, traspaso]
  delete: [eliminar, elimino, elimine, eliminaré, borrar, borro, quitar]
  block: [bloquear, bloqueo, bloquee, bloquearé, congelar]
done:
  any: [hecho, listo, ya está]
  book: [reservé, reservado, reservada, agendé, agendado, agendada, programado, programada]
  cancel: [cancelé, cancelado, cancelada, anulé, anulado, anulada]
  change: [cambié, cambiado, cambiada, modificado, modificada, actualizado, actualizada]
  pay: [pagué, pagado, pagada, cobré, cobrado]
  refund: [devolví, devuelto, reembolsado]
  send: [transferí, transferido, transferidos, envié, enviado, enviados]
  delete: [eliminé, eliminado, eliminada]
  block: [bloqueé, bloqueado, bloqueada]
future: [será, serán, quedará, quedaría]
past_ending: ((?<![aei]r)é|[íó]|[ai]d[oa]s?|ron|ste|ba)$
negations: [no, nunca, nada, sin, ni, tampoco]
retry:
  [intente, intento, intentar, intentarlo, intentamos, reintente, reintento, reintentar, reintentarlo, pruebe, pruebo,
   haga de nuevo, hago de nuevo, haga otra vez]
persons: [usted, tú, yo]
other_questions: [está usted bien, usted está bien]
refusals: [no puedo, no podemos, no podré, no se puede, no es posible, no será posible, imposible, no voy a]
excuses: [oír, oírle, oírlo, escuchar, escucharle, entender, entenderle, encontrar, ver, hasta, sin, antes]
