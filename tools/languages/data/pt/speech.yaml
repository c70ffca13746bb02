# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  o | a | os | que | e | em | um | uma | esta | estou | sao | para | pra | por | com | meu | minha | seu | sua | eu | voce | voces | me | se | ao | do | na | mas | como | quando | onde | qual | quanto | muito | mais | ja | nao
  quero | queria | preciso | posso | pode | poderia | tenho | tem | gostaria | fazer | mudar | cancelar | reservar | marcar | pagar | saber | falar | fala | portugues | ajuda
  ola | oi | bom | boa | dia | tarde | obrigado | obrigada | favor | sim | bem | claro | certo | isso | tudo | consulta | pedido | hoje | amanha | semana | hora | nome | chamo | sou | feira | terca | quarta | quinta | sexta

# The caller.
listening: entendi | entendo | sei | percebo | estou a ver | pois | entao | sem pressa | nao tem pressa | eu (espero|aguardo) | estou aqui | haha* | nossa | por favor | senhor | senhora | eh | hum | humm* | hm* | mm | ah | oh
asks_to_wait: |
  (pode|poderia|podia) (esperar|aguardar) [<moment>] | preciso de <moment> | (tem alguem|estao batendo|estao a bater) (na|a) porta | tenho outra (chamada|ligacao) | desculp* | que | so
  ((deixa|deixe) (eu|me)|vou|preciso [de]|tenho (que|de)) [so|ali|la] (buscar|pegar|procurar|achar) [*] [*] [*] [*] | estou (procurando|a procura|a procurar) [*] [*] [*]

# The agent.
acknowledgement: |
  <thanks> [por (aguardar|esperar)|pela (paciencia|espera)] | claro [que sim] | com certeza | certamente | pois nao | certo | okay | [muito|tudo|esta] bem | perfeito | entendido | entendi | entendo | combinado | com [todo o] (prazer|gosto) | sem problema*
  nao se preocupe | boa pergunta | excelente | otimo | bom | entao | e | agora [mesmo] | primeiro | por (favor|gentileza) | desculpe [a|pela] [demora|espera] | senhor* [*] | dona * | ah | hum
holding: |
  [me de|de me|aguarde|espere|vai levar|leva] [apenas|mais] <moment> | aguarde [na linha] | espere | nao desligue | ja (volto|retorno) | [esta] quase [la|pronto] | (vamos|deixe me|deixa eu) ver /, | e para ja
work: |
  verific* | confer* | consult* | procur* | busc* | ver | olhar | dar uma olhada | chec* | reserv* | agend* | marcar | remarcar | cancel* | alter* | mudar | trocar | atualiz* | process* | calcul* | envi* | transf* | regist* | confirm* | fazer | localiz* | providenci* | tratar
promise: |
  (vou|vamos|irei|deixe me|deixe eu|deixa eu|me deixe|permita me|preciso [de]) [so|ja] <work> | (estou|continuo) [a] (verific*|confer*|consult*|procur*|busc*|process*|chec*|agendando|cancelando)
  (ja|enquanto [eu]) (verifico|confiro|consulto|procuro|busco|vejo|faco|trato) | ja (vou|estou) <work>
not_now: amanha | mais tarde | depois | da proxima vez | assim que | logo que | quando (voce|o senhor|a senhora) | se (voce|quiser|preferir) | (em|dentro de) * (horas|dias|semanas) | (um|uma) (lembrete|email|e mail|mensagem) | por (email|e mail|mensagem|sms)
states: sao | esta | estao | tem | ha | custa | consta | encontrei | e (de|<figure>)
embeds: se | que | quando | onde | qual | quais | como | quanto | enquanto
asks: (pode|poderia) (me|dizer|informar|confirmar) | me (diga|informe|avise) | diga me | preciso (do seu|da sua)
neutral: para amanha | (feira|sabado|domingo) , /(<figure>|dia) | <figure> , /(<figure>|as)
lookup: verific* | confer* | confir* | consult* | procur* | busc* | ver | vejo | olha* | chec* | moment* | segund* | minut* | instant* | esper* | aguard*

# Either.
farewell: |
  adeus | tchau | xau | ate (logo|breve|mais|a proxima|amanha|la|ja) | se cuida | cuide se | passar bem | fique bem | boa viagem
  (tenha|desejo [lhe]) [um|uma] * (dia|tarde|noite|fim de semana|final de semana|semana|viagem) | (bom resto de|continuacao de [um] bom) dia
sign_off: (obrigad*|agradec*) (por (ligar|ter ligado|entrar em contato)|(pela|a) [sua] (ligacao|chamada)|pelo [seu] (contato|contacto)) [*] [*] [*] [*]
not_farewell: (dizer|dar) (adeus|tchau)
