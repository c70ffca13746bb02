# What the router itself says to a caller.
read_back: "Para confirmar: {text}. ¿Es correcto?"
retry_offer: No he podido saber si se completó. ¿Quiere que lo intente de nuevo?
confirmed: Queda confirmado.
set_aside: No he confirmado nada, así que avíseme si quiere retomarlo.
quiz_correct: Es correcto.
quiz_try_again: No es correcto. Inténtelo de nuevo.
quiz_wrong: No es correcto.
quiz_unanswered: Sigamos.
quiz_passed: Ha acertado {score} de {count}, así que ha aprobado.
quiz_not_passed: Ha acertado {score} de {count}, así que esta vez no ha aprobado.
holding: Un momento, por favor.
broken_promise: Lo siento, no he podido hacerlo. ¿Podría pedírmelo de nuevo?
missed_words: Perdone, no lo he oído. ¿Podría repetirlo?
resumed: Perdone, se ha cortado un momento.
transferring: Ahora le transfiero la llamada.
transfer_failed: Lo siento, no he podido transferir la llamada. ¿Hay algo que yo pueda hacer por usted?
please_hold: Espere, por favor, mientras intento localizar a alguien.
not_reached: Lo siento, nadie ha podido atenderle, así que sigue conmigo.
person_left: Vuelve a estar conmigo.
anyone_there: ¿Sigue ahí?
farewell: Gracias por llamar. Adiós.
farewell_silence: No le oigo, así que voy a terminar la llamada. Adiós.
farewell_too_long: Hemos llegado al límite de tiempo de esta llamada. Vuelva a llamar si necesita algo más. Adiós.
farewell_attempts_spent: Lo siento, no he podido verificar esos datos, así que tengo que terminar la llamada. Adiós.
offer_keypad: También puede marcar o escribir 1 para sí, o 2 para no.
repeat_offer: Eso ya lo he hecho una vez. ¿Quiere que lo haga de nuevo?
still_working: Sigo en ello.
truth_not_done: Lo siento, eso no se ha hecho.
truth_failed: Lo siento, no se ha podido completar.
truth_unknown: No he podido saber si se completó.
truth_running: Todavía está en curso.
truth_held: Eso todavía no se ha hecho.
truth_done: Ya se ha completado.
truth_only_one: Se ha realizado una gestión. No se ha hecho nada más.
truth_part_done: Una parte se ha realizado.
truth_part_not_done: Una parte no se ha realizado.
truth_part_unknown: No he podido saber si una parte se ha realizado.
truth_part_running: Una parte sigue en curso.
truth_not_verified: No he podido verificar sus datos.
truth_figure: El dato que tengo es {figure}.
not_recorded: Esta llamada ya no se está grabando.
truth_no_figure: Lo siento, no puedo darle ese dato.
truth_own_rule: Lo siento, no puedo ayudarle con eso.
# Each of these is the transcript of a recording with its name, such as apology.wav.
apology: Lo siento, tenemos un problema técnico y no puedo continuar esta llamada. Por favor, vuelva a llamar más tarde. Adiós.
please_wait: Disculpe la espera. Por favor, no cuelgue.
queued: Todas nuestras líneas están ocupadas. No cuelgue, y le atenderemos por orden de llamada.
turned_away: Lo sentimos, ahora no podemos atenderle. Vuelva a llamar más tarde. Adiós.
# To the person who is rung for a warm transfer. The last two must hold no word for yes or no.
briefing_opening: Le habla el asistente automático, con una llamada en espera para usted.
briefing_reason: "Motivo: {text}."
briefing_last_words: "La persona ha dicho: {text}."
briefing_facts: "Comprobado: {text}."
briefing_done: "Hecho hasta ahora: {text}."
briefing_unsure: "Resultado desconocido: {text}."
briefing_unverified: Su identidad está sin verificar.
briefing_keys: Pulse 1 para atender la llamada o 2 para rechazarla, o dígamelo.
briefing_question: ¿Atiende la llamada?
