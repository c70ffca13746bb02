# Armenian: plain answers only. Any other word makes an answer unclear.
yes: այո | հա | ճիշտ է | իհարկե | լավ | համաձայն եմ | հաստատում եմ
okay: ok | okay
no: ոչ | չէ | սխալ է
wait: սպասեք | մի րոպե
filler: շնորհակալություն | մերսի | խնդրում եմ
again: Նորից կատարե՞մ։
