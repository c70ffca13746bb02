# What an utterance does. docs/languages.md explains each list. Those of answers.yaml can be named here.

# Words that show a turn to be in this language.
common: |
  o | a | os | que | e | em | um | uma | esta | estou | sao | para | pra | por | com | meu | minha | seu | sua | eu | voce | voces | me | se | ao | do | na | mas | como | quando | onde | qual | quanto | muito | mais | ja | nao
  quero | queria | preciso | posso | pode | poderia | tenho | tem | gostaria | fazer | mudar | cancelar | reservar | marcar | pagar | saber | falar | fala | portugues | ajuda
  ola | oi | bom | boa | dia | tarde | obrigado | obrigada | favor | sim | bem | claro | certo | isso | tudo | consulta | pedido | hoje | amanha | semana | hora | nome | chamo | sou | feira | terca | quarta | quinta | sexta

# The caller.
listening: entendi | entendo | sei | percebo | estou a ver | pois | entao | sem pressa | nao tem pressa | eu (espero|aguardo) | estou aqui | haha* | nossa | por favor | senhor | senhora | eh | hum | humm* | hm* | mm | ah | oh
asks_to_wait: |
  (pode|poderia|podia) (esperar|aguardar) [<moment>] | preciso de <moment> | (tem alguem|estao batendo|estao a bater) (na|a) porta | tenho outra (chamada|ligacao)
  ((deixa|deixe) (eu|me)|vou|preciso [de]|tenho (que|de)) [so|ali|la] (buscar|pegar|procurar|achar) [*] [*] [*] [*] | estou (procurando|a procura|a procurar) [*] [*] [*]
hold_announcement: |
  (sua|a sua) (ligacao|chamada) e [muito] importante | (permaneca|continue|mantenha se) (na linha|em linha) | (sera atendid*|ja vamos atend*) | todos os [nossos] (atendentes|operadores|agentes) | (colocad*|esta|colocar) em espera
vocative: |
  , (amor|meu amor|meninos|meninas|menino|menina|criancas|filho|filha|mae|pai|vo) /(, *|larga|deixa|desce|vem|venham|fica|para|nao|desliga|estou|sai)
aside: |
  nao (e|era|falei|estava falando|estou falando) (com voce|contigo|consigo|com o senhor|com a senhora) | (estava falando|estava a falar|falei) com [o|a] (meu|minha) | estou (no|ao) telefone /, | (fica|fiquem) quiet* | cala a boca | shh* | psiu
  (larga|solta) isso | (desce|sai) [ja] dai | nao mexe (nisso|ai) | (abaixa|baixa|desliga) (a tv|a televisao|o som) | (abre|fecha|atende) a porta | vai para (o seu quarto|o quarto|a cama)
addresses: |
  (quero|queria|preciso|gostaria de) * | (estou ligando|estou a ligar|ligo) (por|para|porque) | tenho (uma (pergunta|duvida)|um problema) | (voce pode|pode me|poderia|posso) * | voces (tem|aceitam|abrem|fecham|atendem)
  (qual|quando|onde) [e|esta] (o meu|a minha|meu|minha) | quanto (custa|devo|e|tenho) | que horas (abre|fecha|voces|e a) | como (posso|faco) | me (diga|diz) | (meu|minha) (conta|pedido|consulta|reserva|saldo|fatura)
# What transcribers write for noise or music.
invented: |
  [muito] obrigad* por (assistir|assistirem) [ao video] | (inscreva-se|se inscreva|se inscrevam) [no canal] | (legendas|legenda|legendado) (pela|por) [*] [*] [*] [*] [*] [*] [*] [*] [, org] | musica | aplausos

# The agent.
acknowledgement: |
  <thanks> [por (aguardar|esperar)|pela (paciencia|espera)] | claro [que sim] | com certeza | certamente | pois nao | certo | okay | [muito|tudo|esta] bem | perfeito | entendido | entendi | entendo | combinado | com [todo o] (prazer|gosto) | sem problema*
  nao se preocupe | boa pergunta | excelente | otimo | bom | entao | e | agora [mesmo] | primeiro | por (favor|gentileza) | desculpe [a|pela] [demora|espera] | senhor* [*] | dona * | ah | hum
holding: |
  [me de|de me|aguarde|espere|vai levar|leva] [apenas|mais] <moment> | aguarde [na linha] | espere | nao desligue | ja (volto|retorno) | [esta] quase [la|pronto] | (vamos|deixe me|deixa eu) ver /, | e para ja
  [ainda] estou (cuidando|tratando|a tratar) disso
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
sign_off: |
  (obrigad*|agradec*) (por (ligar|ter ligado|entrar em contato)|(pela|a) [sua] (ligacao|chamada)|pelo [seu] (contato|contacto)) [*] [*] [*] [*]
  [obrigad*] [,] (igualmente|voce tambem|para voce tambem|para si tambem)
not_farewell: |
  (dizer|dar) (adeus|tchau)
  nao (diga|de) (adeus|tchau)
