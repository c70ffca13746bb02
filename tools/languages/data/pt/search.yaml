# What knowledge search knows of Portuguese. The English file explains each key.

stop_words:
  o a os as um uma uns umas e ou mas se de do da dos das em no na nos nas por pelo pela para pra com sem sobre até ao
  aos à às que quem qual quais como quando onde quanto quanta quantos quantas é são era foi ser está estão estou
  estamos estar tá há tem têm tenho temos ter pode podem posso podemos poderia dá faz fazem faço fazer devo deve vou
  vai eu me mim meu minha meus minhas nós nosso nossa nossos nossas gente você vocês senhor senhora seu sua seus suas
  lhe ele ela eles elas este esta isto esse essa isso aqui aí lá não nem algo algum alguma cada também muito mais já
  só sim bom bem então né tipo olá oi obrigado obrigada favor desculpe perfeito ótimo claro certo quero queria
  gostaria preciso saber dizer diga pergunta perguntar informação possível
fillers: h+u*m+|a+h+n*|e+h+|é{2,}|ãh+|Hu?m+|Ahn?|Eh+
question: o que|quem|qua(?:l|is)|como|quando|a?onde|quant[oa]s?|por que|posso|podemos|dá pa?ra|vocês t[eê]m
indirect_question: (?:saber|perguntar|dizer) se
asking: saber|pergunt\w+|dizer|informaç\w+|dúvida
remark: eu|me|meu|minha|preciso|quero|estou|por favor
errand: procuro|procurando|encontre|recomend\w+|reserve

faq_headings:
  question: [pergunta]
  answer: [resposta]
  topic: [tema, assunto, categoria, produto]

shapes:
  address: '\b(?:[Rr]ua|[Aa]venida|[Pp]raça|[Aa]lameda|[Ee]strada) [^.]{2,30}\d'
  opening hours: '\d ?h(?:\d\d)? às \d'
  phone number: '\b\d{2,5}(?:[-. ]\d{2,4}){2,4}\b'
  email: '\w@\w'
  price: '[$£€] ?\d|\d ?(?:€|reais|euros|dólares)'
  discount: '\d ?% de desconto'

topics:
  address: endereço morada localização localizado localizada onde_fica onde_ficam como_chegar como_chego
  opening hours: horário funcionamento abre abrem aberto aberta fecha fecham fechado
  phone number: telefone contato contacto
  email: email e_mail
  price: preço custa custam custo taxa tarifa cobram quanto_é quanto_fica
  discount: desconto promoção cupom oferta
  payment: pagamento pagar_com pagar_em em_dinheiro visa mastercard amex cartão_de_crédito cartão_de_débito pix boleto
    paypal cheque
  installments: parcelar parcela parcelamento prestações financiamento
  cancellation: cancelar cancela cancelamento desmarcar rescindir
  change booking: remarcar reagendar adiar
  reservation: reserva reservar agendar agendamento marcar marcação
  refund: reembolso estorno devolver devolução troca
  delivery: entrega entregam entregamos envio frete
  tracking: rastrear rastreamento encomenda
  abroad: exterior estrangeiro internacional
  warranty: garantia
  damaged: danificado quebrado estragado defeito avariado
  repair: conserto consertar reparo reparação
  rental: aluguel aluguer alugar
  job: emprego currículo
  log in: senha login palavra_passe
  complaint: reclamação queixa
  emergency: urgência urgente emergência
  insurance: seguro seguradora convênio
  identification: identidade identificação passaporte
  age limit: idade_mínima que_idade
  children: criança bebê filho filha creche
  seniors: idoso aposentado reformado
  pets: animal animais cachorro cão cães gato pet
  accessibility: cadeira_de_rodas acessível acessibilidade deficiência rampa
  elevator: elevador escada
  parking: estacionamento estacionar garagem
  bicycle: bicicleta
  public transport: transporte_público ônibus autocarro metrô
  wifi: wifi wi_fi internet
  restroom: banheiro casa_de_banho
  smoking: fumar cigarro fumante
  luggage: bagagem mala
  lost property: perdi perdido perdida achados
  language: idioma língua falam inglês português intérprete
  outdoor: terraço esplanada ar_livre
  takeout: para_viagem para_levar
  vegetarian: vegetariano vegetariana vegano vegana
  allergy: alergia alérgico alérgica glúten
  alcohol: álcool cerveja vinho
  gym: academia ginásio
  pool: piscina nadar
  laundry: lavanderia lavandaria
