# Greek: plain answers only. Any other word makes an answer unclear.
yes: ναι | μάλιστα | σωστά | σωστό | είναι σωστό | ακριβώς | βεβαίως | βέβαια | φυσικά | εντάξει | συμφωνώ | επιβεβαιώνω
okay: ok | okay
no: όχι | λάθος
wait: περιμένετε | μισό λεπτό | μια στιγμή
filler: ευχαριστώ | ευχαριστώ πολύ | παρακαλώ
again: Να το κάνω ξανά;
