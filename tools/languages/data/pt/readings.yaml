# See the English file for what each key is for.
openers:
  [para confirmar, só para confirmar, só pra confirmar, apenas para confirmar, confirmando, só confirmando, resumindo,
   recapitulando, para ter certeza, deixe-me confirmar, vou confirmar,
   para esclarecer, se entendi bem, se bem entendi, se percebi bem, antes de continuar]
fillers:
  [está, o, a, os, as, um, uma, seu, sua, teu, tua, você, o senhor, a senhora, eu, nós, lhe, me, se, isso, isto, este, esta,
   assim, que, é, são, seria, será, fica, vou, vamos, vai, irei, quer, queria, deseja, gostaria, pretende, posso, pode,
   podemos, devo, por favor, só, então, portanto, agora, e, de, do, da, dos, das, ao, à, em, no, na, para, pra, pro,
   por, pelo, pela, com, durante, muito bem, ótimo, perfeito, obrigado, obrigada, claro, entendido, entendi, desculpe,
   solicitar, solicita, solicitando, solicitação, pedir, fazer, faço, realizar, efetuar, valor, quantia, montante,
   total, prazo, número, dia, dados, seguinte, final, terminado, nome, usando]
checks:
  [correto, correta, corretos, certo, certinho, tudo certo, tudo correto, sim, ok, bem, bom, tudo bem, é isso,
   isso mesmo, é isso mesmo, de acordo, confirma, confirmar, confirmo, confere, prosseguir, continuar, seguir, avançar, pode ser,
   combinado, tá, não é,
   tem certeza, tem a certeza, concorda, autoriza, fechado]
requests: [está correto, confirme, diga sim, sim ou não]
labels: [nome, número, valor, quantia, montante, total, prazo, dia]
from: [de, do, da, dos, das, desde, a partir de]
to: [para, pra, pro, ao]
nouns:
  account: [conta]
  appointment: [consulta, reserva, marcação, agendamento, horário]
  card: [cartão]
  loan: [empréstimo, crédito]
  order: [pedido, encomenda]
actions:
  book: [marcar, marco, marque, marcamos, marcarei, marcando, agendar, agendo, agende, agendamos, agendando, reservar, reservo]
  cancel: [cancelar, cancelo, cancele, cancelamos, cancelarei, cancelando, cancelamento, desmarcar, desmarco, anular]
  change: [alterar, altero, altere, alteração, mudar, mudo, mude, mudança, atualizar, atualizo, remarcar]
  exchange: [trocar, troco, troque, troca, substituir]
  pay: [pagar, pago, pague, pagamos, pagará, pagando, pagamento, cobrar, cobro, cobrança, debitar]
  refund: [reembolsar, reembolso, estornar, estorno]
  return: [devolver, devolvo, devolva, devolução]
  send: [transferir, transfiro, transfira, transferindo, transferência, enviar, envio, envie, mandar, mando, passar, mover]
  delete: [excluir, excluo, exclua, apagar, remover, eliminar]
  block: [bloquear, bloqueio, bloqueie]
done:
  any: [feito, pronto]
  book: [marquei, marcado, marcada, agendei, agendado, agendada, reservei, reservado, reservada]
  cancel: [cancelei, cancelado, cancelada, desmarquei, desmarcada]
  change: [alterei, alterado, alterada, mudei, atualizado]
  exchange: [troquei, trocado, trocada]
  pay: [paguei, foi pago, está pago, cobrado]
  refund: [reembolsei, reembolsado, estornei, estornado]
  return: [devolvi, devolvido]
  send: [transferi, transferido, transferidos, enviei, enviado, enviados]
  delete: [excluí, excluído, excluída]
  block: [bloqueei, bloqueado]
future: [será, serão, vai ser]
past_ending: ((?<![aei]r)ei|[^e][ií]|[oei]u|[aií]d[oa]s?|ram|va)$
negations: [não, nunca, nada, sem, nem]
retry:
  [tente, tento, tentar, tentamos, repita, repetir,
   faça de novo, faço de novo, faça novamente]
persons: [você, eu, nós]
other_questions: [você está bem, o senhor está bem, a senhora está bem, você tá bem]
refusals: [não posso, não podemos, não consigo, não dá, não é possível, não será possível, impossível, não vou]
excuses: [ouvir, escutar, entender, perceber, encontrar, ver, até, enquanto, sem, antes]
