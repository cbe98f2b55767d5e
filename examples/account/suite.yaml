# Students write Account.cpp. Each driver takes the place of their main.
reference: solution
provide: [Account.h]
rubric:
  - { id: deposit, title: Takes only positive deposits, points: 4 }
  - { id: withdraw, title: Never overdraws, points: 5 }
  - { id: style, title: Has no global variables, points: 1 }
cases:
  - { name: deposit, item: deposit, driver: try_deposit.cpp }
  - name: withdraw
    item: withdraw
    driver: try_withdraw.cpp
    generate: { count: 20, input: '{int 1..100} {int 1..100}' }
  - { name: no-globals, item: style, source: { forbids: [global_variables] } }
