answers:
  sim: pode (transferir|conectar)|transfira|(eu )?(atendo|aceito)
  não: (eu )?recuso|recusar|estou ocupad[ao]
connected: [transferi a sua chamada, transferi sua chamada, transferi você, já transferi, foi transferido, foi transferida,
  você está conectado, você está conectada, já está na linha]
