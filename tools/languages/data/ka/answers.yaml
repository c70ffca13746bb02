# Georgian: plain answers only. Any other word makes an answer unclear.
yes: დიახ | კი | ხო | სწორია | რა თქმა უნდა | კარგი | ვეთანხმები | ვადასტურებ
okay: ok | okay
no: არა | არასწორია
wait: მოიცადეთ | ერთი წუთით
filler: მადლობა | გმადლობთ | თუ შეიძლება
again: ხელახლა გავაკეთო?
