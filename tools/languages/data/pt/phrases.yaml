# What the router itself says to a caller.
read_back: "Para confirmar: {text}. Está correto?"
retry_offer: Não consegui saber se foi concluído. Quer que eu tente de novo?
confirmed: Está confirmado.
set_aside: Não confirmei nada. Se quiser voltar a esse assunto, é só dizer.
quiz_correct: Está certo.
quiz_try_again: Não é isso. Tente de novo.
quiz_wrong: Não é isso.
quiz_unanswered: Vamos continuar.
quiz_passed: Acertou {score} de {count}, por isso passou.
quiz_not_passed: Acertou {score} de {count}, por isso não passou desta vez.
holding: Um momento, por favor.
broken_promise: Desculpe, não consegui fazer isso. Pode pedir de novo?
missed_words: Desculpe, não ouvi. Pode repetir?
resumed: Desculpe, a ligação caiu por um momento.
transferring: Vou transferir a sua chamada agora.
transfer_failed: Desculpe, não consegui transferir a chamada. Posso ajudar em alguma coisa?
please_hold: Aguarde, por favor, enquanto tento falar com alguém.
not_reached: Desculpe, ninguém pôde atender a sua chamada. Está de novo comigo.
person_left: Está de novo comigo.
anyone_there: Ainda está aí?
farewell: Agradecemos a sua chamada. Até logo.
farewell_silence: Não consigo ouvir nada, por isso vou encerrar a chamada. Até logo.
farewell_too_long: Chegamos ao limite de tempo desta chamada. Ligue de novo se precisar de mais alguma coisa. Até logo.
farewell_attempts_spent: Lamento, não consegui verificar esses dados, por isso tenho de encerrar a chamada. Até logo.
offer_keypad: Também pode digitar 1 para sim, ou 2 para não.
repeat_offer: Já fiz isso uma vez. Quer que eu faça de novo?
still_working: Ainda estou cuidando disso.
truth_not_done: Desculpe, isso não foi feito.
truth_failed: Desculpe, não foi possível concluir.
truth_unknown: Não consegui saber se foi concluído.
truth_running: Ainda está em andamento.
truth_held: Isso ainda não foi feito.
truth_done: Já foi concluído.
truth_only_one: Uma operação foi concluída. Nada mais foi feito.
truth_part_done: Uma parte foi concluída.
truth_part_not_done: Uma parte não foi feita.
truth_part_unknown: Não consegui saber se uma parte foi concluída.
truth_part_running: Uma parte ainda está em andamento.
truth_not_verified: Não consegui verificar os seus dados.
truth_figure: O dado que tenho é {figure}.
not_recorded: Esta chamada não está mais sendo gravada.
truth_no_figure: Desculpe, não posso informar esse dado.
truth_own_rule: Desculpe, não posso ajudar com isso.
# Each of these is the transcript of a recording with its name, such as apology.wav.
apology: Desculpe, estamos com um problema técnico e não posso continuar esta chamada. Por favor, ligue novamente mais tarde. Até logo.
please_wait: Desculpe a espera. Por favor, aguarde na linha.
queued: Todas as nossas linhas estão ocupadas. Por favor, aguarde na linha, e atenderemos por ordem de chegada.
turned_away: Desculpe, não podemos atender agora. Por favor, ligue mais tarde. Até logo.
# To the person who is rung for a warm transfer. The last two must hold no word for yes or no.
briefing_opening: Aqui é o assistente automático, com uma chamada em espera para você.
briefing_reason: "Motivo: {text}."
briefing_last_words: "A pessoa disse: {text}."
briefing_facts: "Confirmado: {text}."
briefing_done: "Feito até agora: {text}."
briefing_unsure: "Resultado desconhecido: {text}."
briefing_unverified: A identidade está por verificar.
briefing_keys: Pressione 1 para atender a chamada ou 2 para recusar, ou me diga.
briefing_question: Você atende a chamada?
