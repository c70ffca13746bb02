# The keys are explained in ../en/claims.yaml.
actions:
  book:
    verb: (reserv|agend|compr|alug|encomend)(ar|a|e|o)|marcar|marque|pedir|inscrever
    noun: reservas?|agendamento|marcação|pedidos?|encomenda|compras?|inscrição
    participle: (reserv|agend|marc|compr|alug|encomend)ad{o}|inscrit{o}
    past: (reserv|agend|marqu|compr|alugu|encomend)ei|inscrevi
  pay:
    verb: pagar|pague|paga|cobrar|cobre|depositar
    noun: pagamentos?|cobrança|transação|depósito
    participle: pag{o}|(cobr|debit|deposit|quit)ad{o}
    past: (pagu|cobr|debit|deposit)ei|receb(i|emos)(?= (o )?(seu )?pagamento)
  refund:
    verb: reembols(ar|e)|estornar
    noun: reembolsos?|estorno|devolução
    participle: (reembols|estorn)ad{o}|devolvid{o}
    past: reembolsei|estornei|devolvi
  transfer:
    verb: transferir|transfira|transfere
    noun: transferências?
    participle: transferid{o}
    past: transferi
  send:
    verb: (envi|reenvi|mand)(ar|a|e)|notificar
    participle: (envi|reenvi|mand|notific|encaminh)ad{o}
    past: (envi|reenvi|mand|notifiqu|encaminh)ei
  cancel:
    verb: (cancel|anul)(ar|a|e)|desmarcar
    noun: cancelamento|anulação
    participle: (cancel|anul|desmarc)ad{o}
    past: (cancel|anul|desmarqu)ei
  remove:
    verb: remov(er|a|e)|excluir|apagar|tirar|bloque(ar|ie|ia)|desativar
    participle: removid{o}|excluíd{o}|(apag|bloque|desativ|elimin)ad{o}|suspens{o}
    past: removi|excluí|(apagu|bloque|desativ|tir)ei
  change:
    verb: (alter|mud|atualiz|reagend|renov)(ar|a|e)|trocar|troque|remarcar|remarque
    noun: alteraç(ão|ões)|mudança|atualização|troca
    participle: (alter|mud|atualiz|reagend|remarc|renov|troc|modific)ad{o}
    past: (alter|mud|atualiz|reagend|remarqu|renov|troqu)ei
  add:
    verb: (adicion|acrescent|ativ)(ar|a|e)|incluir|emitir|salvar|registr?ar|cadastrar
    participle: (adicion|acrescent|ativ|aplic|registr?|cadastr|guard)ad{o}|emitid{o}|salv{o}
    past: (adicion|acrescent|ativ|apliqu|registr?|cadastr|salv)ei|incluí|emiti
  note:
    verb: anotar
    past: anotei
  verify:
    verb: verificar|autenticar|identificar|validar
    noun: identidade|verificação|autenticação
    participle: (verific|autentic|identific|valid)ad{o}
    past: validei|verifiquei(?= (a )?(sua |tua )?identidade)
  any:
    verb: fazer|faça|faz|realizar|efetuar|criar|processar|solicitar
    participle: |-
      (confirm|process|realiz|efetu|inici|cri|aprov|finaliz|configur)ad{o}|concluíd{o}|feit{o}|
      aceit[oe]|bem-sucedid{o}|um sucesso
    past: (confirm|process|realiz|efetu|inici|cri|finaliz)ei|concluí|fiz
o: (o|a)s?
looks_up: obter|buscar|procurar|consultar|listar|ver|ler|calcular

adverb: já|agora|também|tudo|devidamente|corretamente|oficialmente|atualmente
by_speaker: deixei( \w+){0,3}\s
happened: (foi|foram|ficou|ficaram|acab(a|ou) de ser)( {adverb})*\s
is_so: (está|estão|estás|tá|fica|ficam|encontra-se)( {adverb})*\s
and_also: ^({adverb} )*
after_headline: $|com sucesso|para
went_through: acab(ei|o|amos) de(?= \w+r )|deu certo|consegui(?= \w+r )
all_set: tudo (certo|pronto)(?! para|, (vou|qual|um momento))
under_way: (está|estão)( já)? a caminho
enjoy: ^pront(o|inho)(?=[.!]|$|, (?!vou|qual|um momento))|(aproveite|desfrute)(?! (o |a |do |da )?(seu |sua )?(dia|tarde|noite|resto))
failed: não (consegui|conseguimos|foi possível|pude|deu certo|passou)|falhou|foi (recusad|rejeitad|negad){o}
trouble: |-
  erro|falh\w+|recusad{o}|rejeitad{o}|negad{o}|não foi possível|indisponível|inválid{o}|insuficientes?|
  esgotad{o}

negation: não|nunca|nada|nenhuma?|nem|sem
not_yet: |-
  \w+r(á|ão|emos|ia|iam)|vai|vou|vamos|podem?|posso|devem?|precis[ao]|quer|deseja|sendo|quase|seja|for|estiver|
  esteja|que
reported: (verificar|confirmar|ver) (que|se)|disse|mencionou|acho|significa|normalmente
condition: |-
  (?<!-)se(?! precisar| tiver (alguma|mais))|quando|assim que|logo que|depois (de|que)|antes de|até que|
  desde que|a menos que|após|caso
not_an_action: que|um erro|(uma|a) (busca|pesquisa)|para (sair|partir|chegar)|(verific|consult|encontr|localiz|ach)ar
habit: cada|automaticamente|mensalmente|dentro de|em até|somente|todo mês
tag_question: certo|correto|não é|né
opens_question: ^(o que|qual|quando|como)

just_now: agora|acabei|com sucesso|sucesso
another: (outr[oa]|uma? (segund|terceir)[oa]|mais uma?)(?! (pergunta|coisa))
from_before: |-
  ainda|continua|atualmente|anteriormente|ontem|há \w+ (dias|semanas|meses)|passad[oa]|desculpe|
  infelizmente|vejo|consta
personal: seus?|suas?|teus?|tuas?|você|senhora?|isso|isto|tudo|^(já )?(está|foi|ficou)
message: e-?mail|mensagem|sms|confirmação|recibo|comprovante|comprovativo|link|código|carta|cópia|lembrete|detalhes

joins_clauses: (confirmo|informo) que|e|mas|então|porque|embora|enquanto
preposition: para|de|do|da|dos|das|em|no|na|com|por|pelo|pela|ao|às
small_words: |-
  o|a|os|as|um|uma|seu|sua|seus|suas|meu|minha|lhe|te|me|se|eu|você|que|isso|isto|este|esta|é|está|
  estão|foi|foram|fica|ficou|e|ou|mas|não|sim|obrigad[oa]|favor|perfeito|quero|quer|deseja|nov[oa]|sucesso|acabei|
  {adverb}|{preposition}|{from_before}
abbreviation: sr|sra|dr|dra|av|n

proposes: |-
  (quer|gostaria) (que|de)|posso|deseja|confirm(a|e|ar|o)|está (correto|certo)|(correto|certo)(?=\?)|
  pode ser|prosseguir
agrees: sim|claro|certo|correto|isso|exato|perfeito|pode|por favor|confirmo|ok|está bem|tá bom
declines: ^não|agora não|ainda não|só isso|mais nada|nada mais|tchau|adeus
asks_about_past: já|quando|qual|quanto|onde|foi|está|não

amounts:
  price: preços?|custam?|custo|tarifa
  fee: taxas?|multa
  total: total|subtotal
  balance: saldo
  due: deve|devido|dívida|pendente
  payment: pagamentos?|parcela|prestação|pagar
  refund: reembolso|estorno
  amount: valor|montante|quantia|depósito|imposto|limite
roughly: cerca de|aproximadamente|uns|umas|quase|por volta d[ea]s?|em torno de
bound: mais de|menos de|pelo menos|no máximo|entre|antes d[aeo]s?|depois d[aeo]s?|a partir d[aeo]s?
general_talk: normalmente|geralmente|costumam?|em média|por exemplo|digamos|suponha
offers: posso|pode|poderia|podemos|que tal|se|recomendo|sugiro
worked_out: |-
  (menos|mais) (os?|as?|uma?) [^\d,]+,? (ou seja,?|dá|ficam?|são)\s
computed: |-
  juros|impostos?|gorjeta|desconto|seguinte|
  tota\w+|ao todo|juntos|soma\w*|mais|menos|diferença|rest\w+|sobra\w*|fica\w*|adiciona\w+|extra|
  econom\w+|cada|ambos|metade|depois|após|incluindo|novo saldo|reembols\w+|seria\w*|por ano
available: tenho|temos|há|disponíve(l|is)|livres?
relative_day: próxim[oa]|que vem|passad[oa]|fim de
time_zone: seu horário|hora local|horário local|utc|gmt
reference: referência|confirmação|código|localizador|protocolo|número
