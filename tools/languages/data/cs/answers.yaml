# Czech: plain answers only. Any other word makes an answer unclear.
yes: ano | jo | správně | to je správně | přesně | přesně tak | souhlasím | souhlasí | potvrzuji | dobře | jistě | určitě | samozřejmě | v pořádku | platí
okay: ok | okay
no: ne | nikoli | špatně | nesouhlasím
wait: moment | počkejte | chvilku
filler: děkuji | děkuju | díky | prosím
again: Mám to provést znovu?
